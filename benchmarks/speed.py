"""The hot routes against a tutorial-style baseline and against the database alone: `make bench`."""

import argparse
import json
import statistics
from collections.abc import Callable, Mapping
from functools import partial

from .floor import Floor
from .load import Timing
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

Contestant = Mapping[str, Callable[[], Timing]]


def _crowd(port: int, original: object, works: tuple[str, ...] = tuple(WORKS)) -> Contestant:
    crowd = Crowd(port, original, range(1, PLAYERS // 2 + 1), CONNECTIONS)  # type: ignore[arg-type]
    return {work: getattr(crowd, work) for work in works}


def _start(sandbox: Sandbox, rounds: int) -> tuple[dict[str, Contestant], list[dict[str, str]]]:
    sandbox.start_postgres()
    scaled, embedded = sandbox.scaled_site("scaled", sandbox.start_redis()), sandbox.site("embedded")
    plain, alone = (sandbox.site(name, DATABASE_URL=sandbox.create_database(name)) for name in ("baseline", "floor"))

    original = call(scaled, "population.populate", PLAYERS)
    run(plain, "-m", "benchmarks.baseline.fill", PLAYERS, json.dumps([original, call(scaled, "recording.catalog")]))
    recorded = call(alone, "population.populate", Floor.players_needed(rounds + 1, CONNECTIONS))
    floor = Floor(alone["DATABASE_URL"], call(alone, "recording.record_scripts", recorded), CONNECTIONS)
    in_sqlite = call(embedded, "population.populate", PLAYERS)
    sandbox.work(scaled)
    contestants = {
        "Baseline": _crowd(sandbox.serve_baseline(plain).port, original, ("read", "buy")),
        "Morigard, scaled": _crowd(sandbox.serve(scaled, workers=2).port, original),
        "Morigard, embedded": _crowd(sandbox.serve(embedded).port, in_sqlite),
        "pgbench": {work: partial(floor.run, work) for work in WORKS},
    }
    return contestants, [scaled, embedded]


def _race(work: str, contestants: Mapping[str, Contestant], rounds: int) -> None:
    runs = {name: works[work] for name, works in contestants.items() if work in works}
    timings: dict[str, list[Timing]] = {name: [] for name in runs}
    for number in range(rounds + 1):
        for name in list(runs)[:: 1 if number % 2 else -1]:
            timing = total([runs[name]() for _ in range(3 if work == "read" and name != "pgbench" else 1)])
            if number:  # the first round warms up
                timings[name].append(timing)

    def ratio(name: str, other: str) -> str:
        """The median of the rounds', so that a slow moment of the machine's weighs on neither."""
        rates = zip(timings[name], timings.get(other, ()), strict=False)
        ratios = [mine.rate / theirs.rate for mine, theirs in rates]
        return f"{statistics.median(ratios):.2f}" if ratios else ""

    for name in runs:
        whole = total(timings[name])
        figures = f"{whole.rate:,.0f} | {whole.milliseconds(0.5):.1f} | {whole.milliseconds(0.99):.1f}"
        print(
            f"| {WORKS[work]} | {name} | {figures} | {ratio(name, 'Baseline')} | {ratio(name, 'pgbench')} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, choices=range(1, MAX_ROUNDS + 1), default=MAX_ROUNDS)
    rounds = parser.parse_args().rounds
    with sandbox() as scratch:
        contestants, sites = _start(scratch, rounds)
        print("| Work | Contestant | A second | p50, ms | p99, ms | × baseline | × pgbench |\n" + "|---" * 7 + "|")
        for work in WORKS:
            _race(work, contestants, rounds)
        for site in sites:
            run(site, "manage.py", "audit")
    print("\nEvery answer was right, and the audit of both sites is clean.")


if __name__ == "__main__":
    main()
