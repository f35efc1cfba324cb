"""How much a full collection gains over three boosters, with no budget and under several.

python -m benchmarks.season_budget [--collections 200] [--seed 1] [--budgets 110 100 98 97]

Each collection is drawn as a player's is, and brings the hand that the game would suggest to it. The full collection
plays them all with the hand that is suggested to it. Then it plays each half of them with a counter: the best hand
that a search against the other half finds.
"""

import argparse
import time
from collections.abc import Sequence
from dataclasses import asdict
from random import Random
from typing import cast

import numpy as np

from boosters.draw import draw_booster
from collection.catalog.shipped import shipped_cards
from collection.core.rules import HAND_SIZE, MAX_DIVINE_IN_QUEUE
from collection.draws.stream import Contribution, Stream
from matches.solver.balance.advice import THOROUGH, HandTester
from matches.solver.balance.duels import Duels, play_duels
from matches.solver.balance.estimates import mean
from matches.solver.bots.lookahead import Floats
from matches.solver.messages import CatalogCard, read_catalog
from matches.solver.search.roster import Numbers

from .solver_balance import percent

BOOSTERS = 3
DUELS_PER_COLLECTION = 100
SUGGESTION_SEED = 1  # the one that the API uses


class FieldTester(HandTester):
    """Plays against a field of chosen hands, in place of dealt ones. Both seats expect any card of the catalog."""

    def __init__(self, catalog: Sequence[CatalogCard], seed: int, field: Numbers) -> None:
        super().__init__(catalog, seed, effort=THOROUGH)
        self.field = field

    def play(self, hands: Numbers) -> Duels:
        return self.play_against(hands, self._random.choice(self.field, len(hands)))

    def play_against(self, hands: Numbers, rivals: Numbers) -> Duels:
        deck = self.roster.numbers(self.roster.cards)
        return play_duels(self.roster, (hands, rivals), (deck, deck), self._random, one_deck=False)

    def points_of(self, hand: Numbers) -> Floats:
        """Against each hand of the field."""
        rivals = self.field.repeat(DUELS_PER_COLLECTION, axis=0)
        points = self.play_against(np.tile(hand, (len(rivals), 1)), rivals).points
        means: Floats = points.reshape(len(self.field), -1).mean(axis=1)
        return means

    def describe(self, hand: Numbers) -> str:
        return ", ".join(f"{card.code} {sum(card.values)}" for card in (self.roster.cards[number] for number in hand))


def draw_collection(catalog: Sequence[CatalogCard], random: Random) -> list[str]:
    pool = {card["code"]: card["race"] for card in catalog if card["tier"] == "booster"}
    owned: list[str] = []
    for _ in range(BOOSTERS):
        stream = Stream("booster", [Contribution(random.randbytes(32).hex(), "")])
        owned += draw_booster({code: race for code, race in pool.items() if code not in owned}, stream)
    return owned


def suggested(catalog: Sequence[CatalogCard], selectable: list[str], budget: int | None) -> Numbers:
    hand: Numbers = HandTester(catalog, SUGGESTION_SEED).best_hands(selectable, MAX_DIVINE_IN_QUEUE, budget)[0]
    return hand


def measure(catalog: Sequence[CatalogCard], collections: list[list[str]], budget: int | None, seed: int) -> None:
    """The intervals are over the collections, since the duels against one of them are not independent."""
    everything = [card["code"] for card in catalog]
    field = np.array([suggested(catalog, owned, budget) for owned in collections])
    whole, hand = FieldTester(catalog, seed, field), suggested(catalog, everything, budget)
    print(f"  suggested {percent(mean(whole.points_of(hand)))}  {whole.describe(hand)}")

    halves = [FieldTester(catalog, seed, field[start::2]) for start in (0, 1)]
    counters = [half.best_hands(everything, MAX_DIVINE_IN_QUEUE, budget)[0] for half in halves]
    points = np.concatenate([half.points_of(hand) for half, hand in zip(halves, reversed(counters), strict=True)])
    print(f"  counter   {percent(mean(points))}  {'; '.join(map(whole.describe, counters))}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collections", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--budgets", type=int, nargs="*", default=[110, 100, 98, 97])
    options = parser.parse_args()
    catalog = [cast(CatalogCard, asdict(card)) for card in shipped_cards()]
    costs = {card.code: sum(card.values) for card in read_catalog(catalog)}
    random = Random(options.seed)
    collections = [draw_collection(catalog, random) for _ in range(options.collections)]
    cheapest = [sum(sorted(costs[code] for code in owned)[:HAND_SIZE]) for owned in collections]

    for limit in range(min(cheapest), max(cheapest) + 1):
        print(f"budget {limit}: {np.mean(np.array(cheapest) <= limit):.1%} have a legal hand")
    for budget in None, *options.budgets:
        legal = [owned for owned, cost in zip(collections, cheapest, strict=True) if budget is None or cost <= budget]
        print(f"budget {budget}: {len(legal)} of {len(collections)} have a legal hand. The full collection takes")
        if len(legal) > 1:
            measure(catalog, legal, budget, options.seed)
    print(f"{time.process_time():.0f} s of CPU time")


if __name__ == "__main__":
    main()
