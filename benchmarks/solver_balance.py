"""Run the balance report on the shipped catalog, and time it and the hand advice.

python -m benchmarks.solver_balance [--seed 1] [--duels 60000]
"""

import argparse
import time
from dataclasses import asdict
from typing import cast

from collection.catalog.shipped import shipped_cards
from matches.solver.balance.advice import advise, suggest_hand
from matches.solver.balance.report import DEFAULT_DUELS, MIN_DUELS, balance_report
from matches.solver.messages import CatalogCard, Estimate


def percent(estimate: Estimate) -> str:
    return f"{estimate['mean']:.1%} ({estimate['low']:.1%} to {estimate['high']:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--duels", type=int, default=DEFAULT_DUELS)
    options = parser.parse_args()
    catalog = [cast(CatalogCard, asdict(card)) for card in shipped_cards()]
    balance_report(catalog, catalog, options.seed, MIN_DUELS)  # compiles

    start = time.process_time()
    balance = balance_report(catalog, catalog, options.seed, options.duels)["live"]
    print(f"one catalog: {time.process_time() - start:.1f} s, {len(balance['dominated'])} dominated cards")
    for name, tier in balance["tiers"].items():
        print(name)
        for race, points in tier["round_robin"].items():
            print(f"  {race:10} {percent(points)}")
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
