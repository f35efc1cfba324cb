"""Prints how many times longer each hot route takes with one shortcut undone: `python -m benchmarks.shortcuts`."""

from ..servers import call, sandbox
from .under_load import compare_under_load

PLAYERS = 3200


def main() -> None:
    with sandbox() as scratch:
        scratch.start_postgres()
        site = scratch.site("postgresql", DATABASE_URL=scratch.create_database("shortcuts"))
        ratios = call(site, "shortcuts.timing.compare_routes", call(site, "population.populate", PLAYERS), PLAYERS // 2)
        ratios |= {f"{name}, under load": row for name, row in compare_under_load(scratch).items()}
        print("| Without | Read | Buy | Open | Move |\n" + "|---" * 5 + "|")
        for name, row in ratios.items():
            print(f"| {name} | {' | '.join(f'{ratio:.2f}' for ratio in row)} |")
        print(f"\nReplacing secrets with bulk_update: {call(site, 'shortcuts.timing.compare_rewinding'):.1f}")

        site = scratch.site("sqlite")
        queued, stock = call(site, "shortcuts.timing.compare_sqlite", call(site, "population.populate", 1000), 500)
        print(f"Buying on SQLite, 8 at once, p99: {queued:.0f} ms with the queue of writers, {stock:.0f} ms without")


if __name__ == "__main__":
    main()
