"""Whether expansions slow the base set's hot routes down: `python -m benchmarks.sets`."""

import argparse
import statistics
from collections.abc import Callable

from . import load
from .servers import Sandbox, Server, call, cpu_by_thread, cpu_used_since, megabytes, sandbox
from .works import Crowd

PAIRS = 30
PAIRS_A_TURN = 2  # few, so that both sites meet the same load from the rest of the machine
PURCHASES = 7  # all that a player of `populate` has left
SET_SIZE = 60

# Reading comes first, since its answers are checked against the collections before any opening.
WORKS: dict[str, Callable[[Crowd], load.Timing]] = {
    "Reading a collection": lambda crowd: crowd.read(times=2),
    "Buying": Crowd.buy,
    "Opening": Crowd.open,
    "Making a move": Crowd.move,
}


class Site:
    def __init__(self, scratch: Sandbox, postgres: Server, redis: Server, expansions: int) -> None:
        env = scratch.scaled_site(f"sets{expansions}", redis)
        original = call(env, "collectors.populate", 2 * PAIRS, expansions, SET_SIZE)
        server = scratch.serve(env)
        self.web_pid, self._postgres = server.web_pid(), postgres
        self.cpu: list[float] = []
        self.waits: list[float] = []
        self.crowds = [
            Crowd(server.port, original, range(first, first + PAIRS_A_TURN), connections=1, send_all=self._measure)
            for first in range(1, PAIRS + 1, PAIRS_A_TURN)
        ]

    def _measure(self, port: int, requests: list[bytes], connections: int) -> object:
        pids = [self.web_pid, *self._postgres.family()]
        before = cpu_by_thread(pids)
        timing, answers = load.send_all(port, requests, connections)
        self.cpu.append(cpu_used_since(before, pids) / len(requests))
        self.waits += timing.latencies
        return timing, answers


def _compare(plain: list[float], grown: list[float]) -> str:
    one, other = 1000 * statistics.median(plain), 1000 * statistics.median(grown)
    return f"{one:.2f} | {other:.2f} | {other / one:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expansions", type=int, default=20, help="of 60 cards each, all owned by every player")
    expansions = parser.parse_args().expansions
    with sandbox() as scratch:
        postgres, redis = scratch.start_postgres(), scratch.start_redis()
        plain, grown = (Site(scratch, postgres, redis, count) for count in (0, expansions))
        print("| Median, ms | CPU: none | With them | Ratio | Wait: none | With them | Ratio |\n" + "|---" * 7 + "|")
        for name, work in WORKS.items():
            for number in range(PURCHASES):
                for turn in range(PAIRS // PAIRS_A_TURN):
                    for site in (plain, grown) if (number + turn) % 2 else (grown, plain):
                        work(site.crowds[turn])
                if number == 0:  # the first round warms up
                    plain.cpu, plain.waits, grown.cpu, grown.waits = [], [], [], []
            print(f"| {name} | {_compare(plain.cpu, grown.cpu)} | {_compare(plain.waits, grown.waits)} |", flush=True)
        print(f"\nThe web process holds {megabytes(plain.web_pid):.0f} MB, or {megabytes(grown.web_pid):.0f} MB.")


if __name__ == "__main__":
    main()
