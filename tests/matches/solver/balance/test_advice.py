import json

import pytest

from matches.solver.balance.advice import TooFewCardsError, advise, suggest_hand
from tests.matches.solver.examples import BOOSTERS, CATALOG, DIVINE, STARTERS, card, codes


def test_advice_is_repeatable_json_whatever_the_order_of_the_cards():
    hand = codes(BOOSTERS[:5])

    assert json.loads(json.dumps(advise(CATALOG, hand, 1))) == advise(CATALOG[::-1], hand[::-1], 1)


def test_a_strong_hand_expects_more_than_a_weak_one():
    by_strength = codes(sorted(STARTERS, key=lambda card: sum(card.values)))

    weak, strong = advise(CATALOG, by_strength[:5], 1), advise(CATALOG, by_strength[-5:], 1)

    assert weak["points"]["high"] < 0.5 < strong["points"]["low"]
    assert weak["sectors"]["high"] < 9 < strong["sectors"]["low"]


def test_a_weak_side_is_named_with_the_share_of_the_deck_that_beats_it():
    catalog = [*CATALOG, card("achilles", (9, 9, 2, 9), "humans", "booster")]
    beating = [rival for rival in STARTERS if rival.values[0] + (rival.race == "undead") > 2]

    advice = advise(catalog, ["achilles", *codes(DIVINE)], 1)

    beaten_by = pytest.approx(len(beating) / len(STARTERS), abs=1e-4)
    assert advice["weak_sides"] == [{"card": "achilles", "side": "bottom", "beaten_by": beaten_by}]


@pytest.mark.parametrize("fifth", [[], ["no_such_card"], ["booster_00"], ["booster_10", "booster_11"]])
def test_advice_is_for_five_different_cards(fifth):
    with pytest.raises(ValueError, match="5 different cards"):
        advise(CATALOG, [*codes(BOOSTERS[:4]), *fifth], 1)


def test_the_suggestion_finds_the_best_cards_among_the_selectable():
    champions = [card(f"champion_{n}", (9, 9, 9, 9), tier="booster") for n in range(5)]
    best = [champion["code"] for champion in champions]

    assert suggest_hand([*CATALOG, *champions], [*codes(STARTERS), *best], 1)["cards"] == best


def test_the_suggestion_can_keep_to_one_divine_card():
    suggested = suggest_hand(CATALOG, codes([*DIVINE, *BOOSTERS[:6]]), 1, most_divine=1)["cards"]

    assert len(set(suggested) & set(codes(DIVINE))) == 1


def test_five_cards_are_their_own_suggestion_and_four_are_too_few():
    assert suggest_hand(CATALOG, codes(BOOSTERS[:5]), 1)["cards"] == codes(BOOSTERS[:5])
    with pytest.raises(TooFewCardsError):
        suggest_hand(CATALOG, codes(BOOSTERS[:4]), 1)
