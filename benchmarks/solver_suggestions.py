"""Spoil the shipped catalog, and count what the balance report names and what its suggestions mend.

python -m benchmarks.solver_suggestions [--catalogs 20] [--first 1] [--shift 2 4]

Each catalog has two random cards raised and two lowered, each side by its own amount within `--shift`.
The suggested catalog is judged by a measurement of its own, on a seed that the report never saw.
"""

import argparse
from collections import Counter
from dataclasses import asdict
from random import Random
from typing import Any

from collection.catalog.card import SIDES
from collection.catalog.shipped import shipped_cards
from collection.core.rules import MAX_ORDINARY_VALUE, MIN_VALUE
from matches.solver.balance.report import decks_of
from matches.solver.balance.suggestions import Search
from matches.solver.balance.trials import Trial
from matches.solver.balance.verdict import judge
from matches.solver.messages import DEFAULT_DUELS, Figures

Catalog = list[Any]

SHIPPED: Catalog = [asdict(card) for card in shipped_cards()]
JUDGES_SEED = 1_000_000


def values_of(card: dict[str, Any]) -> list[int]:
    return [card[side] for side in SIDES]


def with_values(catalog: Catalog, values: dict[str, list[int]]) -> Catalog:
    return [card | dict(zip(SIDES, values.get(card["code"], values_of(card)), strict=True)) for card in catalog]


def spoil(random: Random, least: int, most: int) -> dict[str, list[int]]:
    """New values for four cards: the two strong ones first."""
    spoiled: dict[str, list[int]] = {}
    for sign in 1, 1, -1, -1:
        while True:
            card = random.choice([card for card in SHIPPED if card["tier"] != "divine" and card["code"] not in spoiled])
            shifted = [value + sign * random.randint(least, most) for value in values_of(card)]
            values = [min(max(value, MIN_VALUE), MAX_ORDINARY_VALUE) for value in shifted]
            if values not in [*map(values_of, SHIPPED), *spoiled.values()]:
                spoiled[card["code"]] = values
                break
    return spoiled


def measure(catalog: Catalog, seed: int) -> dict[str, Figures]:
    """The cards' figures that a report with this seed would have, without the time that the others take."""
    decks = decks_of(catalog, None)
    return {tier: Trial(deck, seed, DEFAULT_DUELS, lambda: None).figures(races=False) for tier, deck in decks.items()}


def out_of_range(catalog: Catalog, seed: int) -> set[str]:
    """The cards whose measured effect is outside, however narrowly."""
    verdict = judge(measure(catalog, seed))
    return {*verdict.culprits, *verdict.doubtful}


def run(number: int, least: int, most: int) -> dict[str, int]:
    spoiled = spoil(Random(number), least, most)
    draft, codes = with_values(SHIPPED, spoiled), list(spoiled)
    figures = measure(draft, number)
    verdict = judge(figures)
    suggestion = Search(map(values_of, draft), number, DEFAULT_DUELS).suggest(decks_of(draft, None), figures)
    suggested = suggestion["values"] if suggestion else {}
    before = {card["code"]: values_of(card) for card in draft}
    mended = with_values(draft, suggested)
    ordinary = [tuple(values_of(card)) for card in mended if card["tier"] != "divine"]
    outside = out_of_range(mended, JUDGES_SEED + number)
    for code in spoiled | suggested:
        fate = "named" if code in verdict.culprits else "not named", "out of range" if code in outside else "in range"
        print(f"  {code:22} {before[code]} -> {suggested.get(code, 'unchanged')}: {', then '.join(fate)}")
    return {
        "spoiled": len(spoiled),
        "named": len({*codes[:2]} & {*verdict.too_strong}) + len({*codes[2:]} & {*verdict.too_weak}),
        "in range afterwards": len(spoiled.keys() - outside),
        "others named": len({*verdict.culprits} - spoiled.keys()),
        "others out of range afterwards": len(outside - spoiled.keys()),
        "cards changed": len(suggested),
        "points moved": sum(
            abs(a - b) for code in suggested for a, b in zip(before[code], suggested[code], strict=True)
        ),
        "points spoiled": sum(
            abs(card[side] - shipped[side]) for card, shipped in zip(draft, SHIPPED, strict=True) for side in SIDES
        ),
        "repeated values": len(ordinary) - len(set(ordinary)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--catalogs", type=int, default=20)
    parser.add_argument("--first", type=int, default=1, help="the first catalog's number, which is its seed")
    parser.add_argument("--shift", type=int, nargs=2, default=[2, 4], metavar=("LEAST", "MOST"))
    options = parser.parse_args()

    totals: Counter[str] = Counter()
    for number in range(options.first, options.first + options.catalogs):
        print(f"catalog {number}", flush=True)
        totals.update(run(number, *options.shift))
    for name, total in totals.items():
        print(f"{name:32}{total:6}")


if __name__ == "__main__":
    main()
