"""Whether expansions slow the base set's hot routes down: `python -m benchmarks.sets`."""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Callable

from .load import Timing
from .servers import Sandbox, Server, call, megabytes, sandbox
from .works import Crowd

PAIRS = 60
PAIRS_A_TURN = 2  # few, so that both sites meet the same load from the rest of the machine
PURCHASES = 7  # all that a player of `populate` has left
SET_SIZE = 60


class Site:
    def __init__(self, scratch: Sandbox, redis: Server, expansions: int) -> None:
        env = scratch.scaled_site(f"sets{expansions}", redis)
        original = call(env, "collectors.populate", 2 * PAIRS, expansions, SET_SIZE)
        self.server = scratch.serve(env)
        self.crowds = [
            Crowd(self.server.port, original, range(first, first + PAIRS_A_TURN), connections=1)
            for first in range(1, PAIRS + 1, PAIRS_A_TURN)
        ]


# Reading comes first, since its answers are checked against the collections before any opening.
WORKS: dict[str, Callable[[Crowd], Timing]] = {
    "Reading a collection": lambda crowd: crowd.read(times=2),
    "Buying": Crowd.buy,
    "Opening": Crowd.open,
    "Making a move": Crowd.move,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expansions", type=int, default=20, help="of 60 cards each, all owned by every player")
    expansions = parser.parse_args().expansions
    with sandbox() as scratch:
        scratch.start_postgres()
        redis = scratch.start_redis()
        sites = [Site(scratch, redis, count) for count in (0, expansions)]
        print(f"| Median, ms | No expansion | {expansions} expansions | Ratio |\n" + "|---" * 4 + "|")
        for name, work in WORKS.items():
            seconds: defaultdict[int, list[float]] = defaultdict(list)
            for number in range(PURCHASES):
                for turn in range(PAIRS // PAIRS_A_TURN):
                    for at in (0, 1) if (number + turn) % 2 else (1, 0):
                        latencies = work(sites[at].crowds[turn]).latencies
                        seconds[at].extend(latencies if number else ())  # the first round warms up
            plain, grown = (1000 * statistics.median(seconds[at]) for at in (0, 1))
            print(f"| {name} | {plain:.2f} | {grown:.2f} | {grown / plain:.2f} |", flush=True)
        plain, grown = (megabytes(site.server.web_pid()) for site in sites)
        print(f"\nThe web process holds {plain:.0f} MB with no expansion, and {grown:.0f} MB with them.")


if __name__ == "__main__":
    main()
