"""The hands that fit a budget, found without trying every five cards."""

import heapq
from collections.abc import Iterator

import numpy as np

from collection.core.rules import HAND_SIZE

from ..bots.lookahead import Floats
from ..search.roster import Numbers


def affordable(costs: Numbers, budget: int) -> Numbers:
    """The places in `costs` of the cards that are in at least one hand within the budget."""
    cheapest = np.sort(costs)[:HAND_SIZE]
    if len(cheapest) < HAND_SIZE or cheapest.sum() > budget:
        return np.array([], np.int64)
    return np.flatnonzero(costs <= budget - cheapest[:-1].sum())


def hands_within(budget: int, costs: Numbers, merits: Floats) -> Iterator[tuple[int, ...]]:
    """Every hand within the budget, as places in `costs`, the highest sum of merits first.

    It is a best-first search. The knapsack table gives each unfinished hand its exact bound, so no step is wasted.
    """
    best = _knapsack_table(budget, costs, merits)
    # Minus the bound, the next card to decide on, the budget left, the merit so far, and the cards taken.
    heap: list[tuple[float, int, int, float, tuple[int, ...]]] = []

    def push(at: int, left: int, merit: float, hand: tuple[int, ...]) -> None:
        if left >= 0 and (bound := merit + best[at, HAND_SIZE - len(hand), left]) > -np.inf:
            heapq.heappush(heap, (-bound, at, left, merit, hand))

    push(0, budget, 0, ())
    while heap:
        _bound, at, left, merit, hand = heapq.heappop(heap)
        if len(hand) == HAND_SIZE:
            yield hand
        else:
            push(at + 1, left, merit, hand)
            push(at + 1, left - int(costs[at]), merit + merits[at], (*hand, at))


def _knapsack_table(budget: int, costs: Numbers, merits: Floats) -> Floats:
    """`table[at, count, left]` is the most merit that `count` of the cards from `at` on have for `left` or less."""
    table = np.full((len(costs) + 1, HAND_SIZE + 1, budget + 1), -np.inf)
    table[:, 0] = 0
    for at in reversed(range(len(costs))):
        table[at] = table[at + 1]
        if (cost := costs[at]) <= budget:
            taken = table[at + 1, :-1, : budget + 1 - cost] + merits[at]
            table[at, 1:, cost:] = np.maximum(table[at, 1:, cost:], taken)
    return table
