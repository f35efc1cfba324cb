"""Run the balance report on the shipped catalog, and time it and the hand advice.

python -m benchmarks.solver_balance [--seed 1] [--duels 60000] [--largest]

`--largest` times the hardest report instead: one with suggestions, on an expansion of 120 cards with random values.
"""

import argparse
import time
from dataclasses import asdict
from itertools import cycle, product
from random import Random
from typing import cast

from collection.catalog.shipped import shipped_cards
from collection.core.rules import MAX_EXPANSION_SIZE
from matches.engine import HOSTILE
from matches.solver.balance.advice import advise, suggest_hand
from matches.solver.balance.report import DEFAULT_DUELS, MIN_DUELS, balance_report
from matches.solver.balance.suggestions import report_with_suggestion
from matches.solver.balance.verdict import judge
from matches.solver.messages import CatalogCard, Estimate, read_catalog


def percent(estimate: Estimate) -> str:
    return f"{estimate['mean']:.1%} ({estimate['low']:.1%} to {estimate['high']:.1%})"


def time_largest(catalog: list[CatalogCard], seed: int, duels: int) -> None:
    free = sorted(set(product(range(1, 10), repeat=4)) - {card.values for card in read_catalog(catalog)})
    chosen = zip(Random(seed).sample(free, MAX_EXPANSION_SIZE), cycle(HOSTILE))
    cards = [
        CatalogCard(code=f"new_{number}", race=race, tier="booster", top=top, right=right, bottom=bottom, left=left)
        for number, ((top, right, bottom, left), race) in enumerate(chosen)
    ]
    start = time.process_time()
    report = report_with_suggestion(catalog, catalog, seed, duels, expansion={"draft": cards, "live": []})
    before, after = judge(report["draft"]["tiers"]), judge(report["suggestion"]["tiers"])
    print(f"{time.process_time() - start:.1f} s; cards named: {len(before.culprits)}, and then {len(after.culprits)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--duels", type=int, default=DEFAULT_DUELS)
    parser.add_argument("--largest", action="store_true")
    options = parser.parse_args()
    catalog = [cast(CatalogCard, asdict(card)) for card in shipped_cards()]
    balance_report(catalog, catalog, options.seed, MIN_DUELS)  # compiles
    if options.largest:
        time_largest(catalog, options.seed, options.duels)
        return

    start = time.process_time()
    balance = balance_report(catalog, catalog, options.seed, options.duels)["live"]
    print(f"one catalog: {time.process_time() - start:.1f} s, {len(balance['dominated'])} dominated cards")
    print(judge(balance["tiers"]))
    for name, tier in balance["tiers"].items():
        print(name)
        for race, points in tier["round_robin"].items():
            print(f"  {race:10} {percent(points)}")
        for style, effects in ("careful", tier["card_effects"]), ("greedy", tier["greedy_effects"]):
            means = [effect["mean"] for effect in effects.values()]
            print(f"  cards in {style} play: from {min(means):+.1%} to {max(means):+.1%}")
        print(f"  the first mover wins {percent(tier['first_mover_wins'])}")
        print(f"  with perfect play    {percent(tier['perfect_first_mover_wins'])}")

    start = time.process_time()
    hand = suggest_hand(catalog, [card["code"] for card in catalog], options.seed)["cards"]
    print(f"a suggestion from every card: {time.process_time() - start:.2f} s")
    start = time.process_time()
    advise(catalog, hand, options.seed)
    print(f"advice on a hand: {time.process_time() - start:.2f} s")


if __name__ == "__main__":
    main()
