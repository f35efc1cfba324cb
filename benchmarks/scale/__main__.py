"""The CPU time and peak memory of every command, the export, erasure and every admin page, at several sizes."""

import argparse
import sys

from ..servers import sandbox
from .costs import Cost, FailureError
from .site import Site

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


def _measure(database: str, players: int, duels: int, skipped: list[str]) -> dict[str, Cost]:
    costs = {}
    with sandbox() as scratch:
        for name, cost in Site(scratch, database, players, duels).costs(skipped):
            costs[name] = cost
            print(f"{DATABASES[database]}, {players:,} players, {duels:,} duels: {name}: {cost}", file=sys.stderr)
    return costs


def _print_table(title: str, columns: dict[str, dict[str, Cost]]) -> None:
    print(f"\n| {title}: CPU seconds, peak MB | {' | '.join(columns)} |\n" + "|---" * (len(columns) + 1) + "|")
    for name in dict.fromkeys(name for costs in columns.values() for name in costs):
        print(f"| {name} | {' | '.join(str(costs.get(name, '')) for costs in columns.values())} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, help="both, if not given")
    parser.add_argument("--players", type=int, nargs="*", default=[10_000, 100_000], help="a site for each number")
    parser.add_argument("--duels", type=int, nargs="*", default=[5000], help="a site with one veteran for each number")
    parser.add_argument("--skip", nargs="+", default=[], metavar="COMMAND", help="such as balance")
    options = parser.parse_args()
    if min(options.players + options.duels, default=0) < 1:
        parser.error("give at least one number of players or duels, and none below 1")
    sizes = {f"{players:,} players": (players, 0) for players in options.players}
    sizes |= {f"One player with {duels:,} duels": (0, duels) for duels in options.duels}
    try:
        for database in [options.database] if options.database else DATABASES:
            columns = {title: _measure(database, *size, options.skip) for title, size in sizes.items()}
            _print_table(DATABASES[database], columns)
    except FailureError as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
