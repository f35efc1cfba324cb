from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boosters.draw import draw_booster, odds
from collection.cards.holdings import Holdings
from collection.catalog.card import Race
from collection.catalog.invariants import catalog_faults
from collection.catalog.releases import Catalog
from collection.catalog.shipped import shipped_cards
from collection.draws.stream import Contribution, Stream
from tests.support.sets import expansion_cards
from tests.support.vectors import draw_vectors, stream_of

LEGAL_SPLITS = [(*three, 60 - sum(three)) for three in product(range(1, 25), repeat=3) if 1 <= 60 - sum(three) <= 24]


def pool_of(*counts):
    return {f"{race}{number}": race for race, count in zip(Race.values, counts, strict=True) for number in range(count)}


def catalog_with(split):
    """The shipped cards, with the booster cards shared among the races as given."""
    races = iter(pool_of(*split).values())
    return Catalog(1, [replace(card, race=next(races)) if card.tier == "booster" else card for card in shipped_cards()])


@pytest.mark.parametrize("vector", draw_vectors("booster"))
def test_the_vectors_are_reproduced(vector):
    pool = {card["code"]: card["race"] for card in vector["proof"]["pool"]}

    assert draw_booster(pool, stream_of(vector["proof"])) == vector["cards"]


@given(st.sampled_from(LEGAL_SPLITS), st.binary(min_size=32, max_size=32))
@example((24, 24, 11, 1), bytes(32))
@example((1, 24, 24, 11), bytes(32))
@example((24, 12, 12, 12), bytes(32))
@example((15, 15, 15, 15), bytes(32))
def test_twelve_boosters_give_92_cards_and_four_gifts_on_any_legal_catalog(split, secret):
    catalog = catalog_with(split)
    holdings = Holdings(catalog, frozenset())

    for number in range(12):
        pool = catalog.races(holdings.pool)
        cards = draw_booster(pool, Stream("booster", [Contribution(secret.hex(), str(number))]))

        assert sum(odds(pool).values()) == 5
        assert len(set(cards) - holdings.received) == 5
        assert max(Counter(catalog.races(cards).values()).values()) <= 2
        holdings = holdings.adding(cards)

    assert len(holdings.owned) == 92
    assert sorted(holdings.gifts_earned) == sorted(catalog.divine.values())
    assert len(holdings.adding(holdings.gifts_earned).owned) == 96


@st.composite
def expansion_splits(draw):
    """How many cards each race has in a legal expansion."""
    size = 5 * draw(st.integers(2, 24))
    most, split = 2 * size // 5, []
    for races_after in (3, 2, 1, 0):
        left = size - sum(split)
        split.append(draw(st.integers(max(0, left - races_after * most), min(most, left))))
    return tuple(split)


@given(expansion_splits(), st.binary(min_size=32, max_size=32))
@example((48, 48, 24, 0), bytes(32))
@example((48, 48, 23, 1), bytes(32))
@example((30, 30, 30, 30), bytes(32))
@example((0, 2, 4, 4), bytes(32))
def test_a_fifth_as_many_boosters_as_cards_give_exactly_any_legal_expansion(split, secret):
    cards = expansion_cards("winter", sum(split), races=list(pool_of(*split).values()))
    assert not catalog_faults([*shipped_cards(), *cards])
    catalog = Catalog(1, [*shipped_cards(), *cards])
    holdings, drawn = Holdings(catalog, frozenset(), "winter"), []

    for number in range(len(cards) // 5):
        pool = catalog.races(holdings.pool)
        five = draw_booster(pool, Stream("booster", [Contribution(secret.hex(), str(number))]))
        chances = odds(pool)

        assert sum(chances.values()) == 5
        assert all(chances[code] > 0 for code in five)
        assert max(Counter(catalog.races(five).values()).values()) <= 2
        holdings, drawn = holdings.adding(five), drawn + five

    assert sorted(drawn) == sorted(holdings.selectable) == sorted(card.code for card in cards)
    assert (holdings.is_complete, holdings.boosters_opened, holdings.gifts_earned) == (True, len(cards) // 5, [])


def test_the_odds_of_the_largest_pool_are_exact():
    # With two races at their limit, every booster has two cards of each of them.
    chances = odds(pool_of(48, 48, 24, 0))

    assert set(chances.values()) == {Fraction(1, 24)}


@pytest.mark.parametrize("counts", [(2, 2, 1, 0), (4, 4, 1, 1), (3, 3, 2, 2), (6, 5, 3, 1), (8, 6, 4, 2)])
def test_the_odds_are_those_of_counting_every_acceptable_five(counts):
    pool = pool_of(*counts)

    def acceptable(five):
        left = Counter(race for code, race in pool.items() if code not in five)
        mixed = max(Counter(pool[code] for code in five).values()) <= 2
        return mixed and all(count <= Fraction(2 * left.total(), 5) for count in left.values())

    fives = [five for five in combinations(pool, 5) if acceptable(five)]

    assert odds(pool) == {code: Fraction(sum(code in five for five in fives), len(fives)) for code in pool}


def test_cards_come_as_often_as_the_odds_say():
    pool, draws = pool_of(6, 5, 3, 1), 4000

    seen = Counter(
        code
        for nonce in range(draws)
        for code in draw_booster(pool, Stream("booster", [Contribution("00" * 32, str(nonce))]))
    )

    assert {code: seen[code] / draws for code in pool} == pytest.approx(odds(pool), abs=0.03)


def test_a_pool_that_cannot_be_mixed_is_refused_rather_than_drawn_from_for_ever():
    with pytest.raises(ValueError, match="no mixed booster"):
        draw_booster(pool_of(5, 3, 1, 1), Stream("booster", []))
