"""The hot routes against a tutorial-style baseline, release 1.0.0 and the database alone: `make bench`."""

import argparse
import json
import statistics
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any

from . import load, wrk
from .floor import Floor
from .load import Timing
from .release import serve_release
from .servers import Sandbox, call, run, sandbox
from .works import Crowd, total

PLAYERS = 1000
CONNECTIONS = 32
MAX_ROUNDS = 6  # a player has seven boosters left to buy, and one goes on warming up
WORKS = {
    "read": "Reading a collection",
    "buy": "Buying, with a key",
    "open": "Opening a booster",
    "move": "Making a move",
}
NAMES = {
    "baseline": "Baseline",
    "release": "Release 1.0.0",
    "redis": "Morigard",
    "embedded": "Morigard, embedded",
    "pgbench": "pgbench",
}
LOADS = {"wrk": wrk.send_all, "python": load.send_all}

Contestant = Mapping[str, Callable[[], Timing]]


def contestant_at(port: int, original: Any, load_name: str = "wrk") -> Contestant:
    players = Crowd(port, original, range(1, PLAYERS // 2 + 1), CONNECTIONS, LOADS[load_name])
    return {"read": partial(players.read, 3), "buy": players.buy, "open": players.open, "move": players.move}


def _start(scratch: Sandbox, options: argparse.Namespace, cleanup: ExitStack) -> dict[str, Contestant]:
    crowd = partial(contestant_at, load_name=options.load)

    def audit_at_the_end(site: Mapping[str, str]) -> None:
        cleanup.callback(run, site, "manage.py", "audit")

    scratch.start_postgres()
    site = scratch.scaled_site("scaled", scratch.start_redis())
    original = call(site, "population.populate", PLAYERS)
    scratch.work(site)
    audit_at_the_end(site)
    contestants: dict[str, Contestant] = {"redis": crowd(scratch.serve(site, workers=2).port, original)}
    if "baseline" in options.against:
        plain = scratch.site("baseline", DATABASE_URL=scratch.create_database("baseline"))
        run(plain, "-m", "benchmarks.baseline.fill", PLAYERS, json.dumps([original, call(site, "recording.catalog")]))
        works = crowd(scratch.serve_baseline(plain).port, original)
        contestants["baseline"] = {work: works[work] for work in ("read", "buy")}
    if "release" in options.against:
        released = scratch.scaled_site("released", scratch.start_redis())
        contestants["release"] = crowd(*serve_release(scratch, released, PLAYERS, cleanup))
    if "embedded" in options.against:
        embedded = scratch.site("embedded")
        in_sqlite = call(embedded, "population.populate", PLAYERS)
        contestants["embedded"] = crowd(scratch.serve(embedded).port, in_sqlite)
        audit_at_the_end(embedded)
    if "pgbench" in options.against:
        alone = scratch.site("floor", DATABASE_URL=scratch.create_database("floor"))
        recorded = call(alone, "population.populate", Floor.players_needed(options.rounds + 1, CONNECTIONS))
        floor = Floor(alone["DATABASE_URL"], call(alone, "recording.record_scripts", recorded), CONNECTIONS)
        contestants["pgbench"] = {work: partial(floor.run, work) for work in WORKS}
    return {name: contestants[name] for name in NAMES if name in contestants}


def take_turns(work: str, contestants: Mapping[str, Contestant], rounds: int) -> dict[str, list[Timing]]:
    runs = {name: works[work] for name, works in contestants.items() if work in works}
    timings: dict[str, list[Timing]] = {name: [] for name in runs}
    for number in range(rounds + 1):
        for name in list(runs)[:: 1 if number % 2 else -1]:
            timing = runs[name]()
            if number:  # the first round warms up
                timings[name].append(timing)
    return timings


def median_ratio(mine: list[Timing], theirs: list[Timing]) -> float:
    """The median of the rounds' ratios, so that a slow moment of the machine's weighs on neither."""
    return statistics.median(one.rate / other.rate for one, other in zip(mine, theirs, strict=True))


def _race(work: str, contestants: Mapping[str, Contestant], rounds: int) -> None:
    timings = take_turns(work, contestants, rounds)

    def ratio(name: str, other: str) -> str:
        return f"{median_ratio(timings[name], timings[other]):.2f}" if other in timings else ""

    for name, its_timings in timings.items():
        whole = total(its_timings)
        figures = f"{whole.rate:,.0f} | {whole.milliseconds(0.5):.1f} | {whole.milliseconds(0.99):.1f}"
        ratios = " | ".join(ratio(name, other) for other in ("baseline", "release", "pgbench"))
        print(f"| {WORKS[work]} | {NAMES[name]} | {figures} | {ratios} |", flush=True)


def main() -> None:
    others = [name for name in NAMES if name != "redis"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, choices=range(1, MAX_ROUNDS + 1), default=MAX_ROUNDS)
    parser.add_argument("--against", nargs="*", choices=others, default=others)
    parser.add_argument("--load", choices=LOADS, default="wrk")
    parser.add_argument("--up-to", choices=WORKS, default="move", help="the last work to time")
    options = parser.parse_args()
    with sandbox() as scratch, ExitStack() as cleanup:
        contestants = _start(scratch, options, cleanup)
        print("| Work | Contestant | A second | p50, ms | p99, ms | × baseline | × 1.0.0 | × pgbench |")
        print("|---" * 8 + "|")
        for work in list(WORKS)[: list(WORKS).index(options.up_to) + 1]:
            _race(work, contestants, options.rounds)
    print("\nEvery answer was right, and the audit is clean.")


if __name__ == "__main__":
    main()
