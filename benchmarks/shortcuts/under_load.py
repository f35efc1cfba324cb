"""Times the shortcuts that save round trips, under the load of `make bench`.

A round trip makes its thread give up the GIL and wait for it again. Requests sent one at a time do not show that.
"""

import sys

from ..servers import MORIGARD, ROOT, Sandbox, call
from ..speed import MAX_ROUNDS, PLAYERS, WORKS, Contestant, contestant_at, median_ratio, take_turns
from .round_trips import PATCHES

AS_IT_IS = "With every shortcut"


def _start(scratch: Sandbox, number: int, without: str) -> Contestant:
    site = scratch.scaled_site(f"loaded{number}", scratch.start_redis()) | {"PYTHONPATH": str(ROOT)}
    original = call(site, "population.populate", PLAYERS)
    program = MORIGARD if without == AS_IT_IS else [sys.executable, "-m", "benchmarks.shortcuts.round_trips", without]
    return contestant_at(scratch.serve(site, workers=2, program=program).port, original)


def compare_under_load(scratch: Sandbox) -> dict[str, list[float]]:
    """For each shortcut and hot route, how many times as many requests are served with it as without."""
    contestants = {name: _start(scratch, number, name) for number, name in enumerate([AS_IT_IS, *PATCHES])}
    gains: dict[str, list[float]] = {name: [] for name in PATCHES}
    for work in WORKS:
        timings = take_turns(work, contestants, MAX_ROUNDS)
        for name, row in gains.items():
            row.append(median_ratio(timings[AS_IT_IS], timings[name]))
    return gains
