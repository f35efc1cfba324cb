from itertools import combinations

import numpy as np
import pytest

from matches.solver.balance.advice import TooFewCardsError, suggest_hand
from matches.solver.balance.budget import affordable, hands_within
from tests.matches.solver.examples import BOOSTERS, CATALOG, DIVINE, STARTERS, card, codes


@pytest.mark.parametrize("budget", [30, 70, 95, 120, 200])
def test_the_search_gives_what_trying_every_five_gives(budget):
    random = np.random.default_rng(budget)
    costs, merits = random.integers(8, 41, 12), random.normal(size=12)
    legal = [hand for hand in combinations(range(12), 5) if costs[list(hand)].sum() <= budget]

    assert list(hands_within(budget, costs, merits)) == sorted(legal, key=lambda hand: -merits[list(hand)].sum())
    assert set(affordable(costs, budget)) == {place for hand in legal for place in hand}


def test_under_a_budget_the_suggestion_finds_the_best_cards_that_fit():
    best = [card(f"best_{n}", (8, 8, 8, 8), tier="booster") for n in range(5)]
    dear = [card(f"dear_{n}", (10, 10, 10, 9), tier="booster") for n in range(2)]
    poor = [card(f"poor_{n}", (1, 1, 1, 1), tier="booster") for n in range(20)]
    offered = [each["code"] for each in [*best, *dear, *poor]]
    catalog = [*CATALOG, *best, *dear, *poor]

    assert "dear_0" in suggest_hand(catalog, offered, 1)["cards"]
    assert suggest_hand(catalog, offered, 1, budget=160)["cards"] == offered[:5]


def test_the_lowest_budget_leaves_the_cheapest_hand_and_one_less_leaves_none():
    cards = {each.code: sum(each.values) for each in [*STARTERS, *BOOSTERS[:6], *DIVINE]}
    lowest = sum(sorted(cards.values())[:5])

    assert sum(cards[code] for code in suggest_hand(CATALOG, cards, 1, budget=lowest)["cards"]) == lowest
    with pytest.raises(TooFewCardsError):
        suggest_hand(CATALOG, codes(STARTERS), 1, budget=lowest - 1)
