from dataclasses import asdict
from itertools import product

from collection.catalog.card import SIDES
from collection.catalog.shipped import shipped_cards
from matches.engine import HOSTILE
from matches.solver.balance.report import decks_of
from matches.solver.balance.suggestions import Search, report_with_suggestion
from matches.solver.balance.trials import Trial
from matches.solver.balance.tuning import tune_card
from matches.solver.balance.verdict import judge
from matches.solver.messages import MIN_DUELS
from tests.matches.solver.examples import card

SHIPPED = [asdict(card) for card in shipped_cards()]
DUELS = 9000


def with_values(catalog, **values):
    return [card | dict(zip(SIDES, values.get(card["code"], ()), strict=False)) for card in catalog]


def figures(decks, seed, duels=DUELS):
    return {tier: Trial(deck, seed, duels, lambda: None).figures() for tier, deck in decks.items()}


def starters(catalog):
    return {"starter": decks_of(catalog, None)["starter"]}


def test_only_the_culprits_are_changed_and_other_deals_find_them_fair():
    draft = with_values(SHIPPED, nun=(8, 8, 8, 6), fairy=(2, 1, 2, 1))
    measured = figures(starters(draft), seed=1)

    suggestion = Search([], 1, DUELS).suggest(starters(draft), measured)

    assert (judge(measured).too_strong, judge(measured).too_weak) == (["nun"], ["fairy"])
    assert set(suggestion["values"]) == {"nun", "fairy"}
    assert all(new <= old for new, old in zip(suggestion["values"]["nun"], (8, 8, 8, 6), strict=True))
    mended = starters(with_values(draft, **suggestion["values"]))
    assert judge(figures(mended, seed=2)).is_fair
    assert judge(suggestion["tiers"]).is_fair
    assert suggestion["tiers"] != figures(mended, seed=1)


def test_a_card_is_never_given_values_that_are_taken():
    deck = starters(with_values(SHIPPED, nun=(9, 9, 9, 9)))["starter"]
    nun = next(card for card in deck.cards if card.code == "nun")
    every = set(product(range(1, 10), repeat=4))

    assert tune_card(deck, nun, every - {(4, 5, 4, 4)}, 100, (1,)).values == (4, 5, 4, 4)
    assert tune_card(deck, nun, every, 100, (1,)) == nun


def test_a_set_that_outclasses_the_base_set_is_brought_level_with_it():
    values = [values for values in product((5, 7, 8), repeat=4) if sum(values) == 25][:10]
    races = list(HOSTILE)
    added = [card(f"new_{n}", sides, races[n % 4], "booster") for n, sides in enumerate(values)]
    taken = [tuple(card[side] for side in SIDES) for card in SHIPPED + added]
    measured = figures(decks_of(SHIPPED, added), seed=1, duels=3000)

    suggested = Search(taken, 1, 3000).suggest(decks_of(SHIPPED, added), measured)["values"]

    assert judge(measured).set_excess > 0
    assert set(suggested) <= {card["code"] for card in added}
    assert len({*taken, *map(tuple, suggested.values())}) == len(set(taken)) + len(suggested)
    assert judge(figures(decks_of(SHIPPED, with_values(added, **suggested)), seed=2, duels=3000)).is_fair


def test_progress_only_grows_and_ends_at_one():
    draft, shares = with_values(SHIPPED, nun=(9, 9, 9, 9)), []

    report = report_with_suggestion(draft, draft, 1, MIN_DUELS, progress=shares.append)

    assert "nun" in report["suggestion"]["values"]
    assert (shares, shares[-1]) == (sorted(shares), 1)
