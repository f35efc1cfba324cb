"""Play the bots against each other in duels between hands dealt from the shipped starter deck.

python -m benchmarks.bots [--duels 200] [--open-hands] [hard:greedy ...]
"""

import argparse
import statistics
import time
from collections import defaultdict
from dataclasses import asdict
from itertools import combinations
from random import Random
from typing import cast

from collection.catalog.shipped import shipped_cards
from collection.core.rules import HAND_SIZE
from matches.engine import Series
from matches.solver.balance.estimates import mean, share
from matches.solver.bots.levels import PLAYERS, choose_move
from matches.solver.messages import CatalogCard, Level, read_catalog
from matches.solver.view import view_of

POINTS = {0: 1.0, None: 0.5, 1: 0.0}  # seat 0's, by winner


class Arena:
    def __init__(self, open_hands: bool) -> None:
        self.open_hands = open_hands
        self.catalog = [cast(CatalogCard, asdict(card)) for card in shipped_cards()]
        self.seconds: dict[Level, list[float]] = defaultdict(list)
        self.opening_seconds: dict[Level, list[float]] = defaultdict(list)

    def duel(self, levels: tuple[Level, Level], random: Random) -> Series:
        deals = [random.sample(read_catalog(self.catalog, "starter"), 2 * HAND_SIZE) for _ in range(2)]
        hands = [(tuple(deal[:HAND_SIZE]), tuple(deal[HAND_SIZE:])) for deal in deals]
        series = Series.replay(hands, first=random.randrange(2))
        while not series.is_over:
            level = levels[series.game.turn]
            view = view_of(series, self.catalog, extended=False, open_hands=self.open_hands)
            start = time.process_time()
            move = choose_move(level, view, random.getrandbits(64))
            self.seconds[level].append(time.process_time() - start)
            if not series.game.plays:
                self.opening_seconds[level].append(self.seconds[level][-1])
            series = series.play(move["card"], move["sector"])
        return series


def pairing(text: str) -> tuple[Level, Level]:
    level, _, rival = text.partition(":")
    if level not in PLAYERS or rival not in PLAYERS:
        raise argparse.ArgumentTypeError(f"expected two of {', '.join(PLAYERS)}, as in hard:greedy")
    return cast(Level, level), cast(Level, rival)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairings", nargs="*", type=pairing, default=list(combinations(reversed(PLAYERS), 2)))
    parser.add_argument("--duels", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--open-hands", action="store_true")
    options = parser.parse_args()

    Arena(options.open_hands).duel(("hard", "normal"), Random(0))  # compiles
    arena = Arena(options.open_hands)
    for levels in options.pairings:
        random = Random(options.seed)
        duels = [arena.duel(levels, random) for _ in range(options.duels)]
        points = share([POINTS[duel.leader] for duel in duels])
        sectors = mean([duel.score[0] for duel in duels])
        print(
            f"{levels[0]:6} takes {points['mean']:.1%} ({points['low']:.1%} to {points['high']:.1%}) "
            f"from {levels[1]:6} with {sectors['mean']:.2f} ({sectors['low']:.2f} to {sectors['high']:.2f}) "
            "sectors of 18",
            flush=True,
        )
    for level, seconds in arena.seconds.items():
        print(
            f"{level:6} CPU a move: median {statistics.median(seconds) * 1000:.1f} ms, "
            f"opening {statistics.median(arena.opening_seconds[level]) * 1000:.1f} ms, "
            f"slowest {max(seconds) * 1000:.1f} ms"
        )


if __name__ == "__main__":
    main()
