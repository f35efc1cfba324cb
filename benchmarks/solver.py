"""Time the exact search against plain alpha-beta on all 45 moves of each opening.

python -m benchmarks.solver
"""

import argparse
import statistics
import time
import tracemalloc
from pathlib import Path

from benchmarks.solver_baseline import opening_values
from matches.engine import EMPTY_BOARD
from matches.solver.positions import read_positions
from matches.solver.search.values import value_grid

POSITIONS = Path(__file__).parents[1] / "tests" / "vectors" / "positions.jsonl"
SEARCHES = {"baseline": opening_values, "solver": value_grid}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=Path, default=POSITIONS)
    with parser.parse_args().positions.open("rb") as file:
        openings = [game for game in read_positions(file) if game.board == EMPTY_BOARD]

    for search in SEARCHES.values():
        search(openings[0])  # compiles

    seconds: dict[str, list[float]] = {name: [] for name in SEARCHES}
    for number, opening in enumerate(openings, start=1):
        answers = []
        # Turn about, so that whatever else the machine is doing slows both alike.
        for name, search in SEARCHES.items():
            start = time.process_time()
            answers.append(search(opening))
            seconds[name].append(time.process_time() - start)
        if answers[0] != answers[1]:
            raise SystemExit(f"The searches disagree on opening {number}")

    for name, times in seconds.items():
        print(f"{name:8} mean {statistics.mean(times) * 1000:6.1f} ms, slowest {max(times) * 1000:6.1f} ms")
    ratios = [slow / fast for slow, fast in zip(*seconds.values(), strict=True)]
    overall = sum(seconds["baseline"]) / sum(seconds["solver"])
    print(f"{overall:.1f} times as fast over {len(openings)} openings ({min(ratios):.1f} to {max(ratios):.1f})")

    tracemalloc.start()
    value_grid(openings[0])
    print(f"a search allocates {tracemalloc.get_traced_memory()[1] / 1e6:.2f} MB at its peak")


if __name__ == "__main__":
    main()
