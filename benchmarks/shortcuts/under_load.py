"""Times the shortcuts that save round trips, under the load of `make bench`.

A round trip makes its thread give up the GIL and wait for it again. Requests sent one at a time do not show that.
"""

import statistics
import sys
from functools import partial

from .. import wrk
from ..servers import MORIGARD, ROOT, Sandbox, call
from ..speed import CONNECTIONS, MAX_ROUNDS, PLAYERS, WORKS, Contestant, take_turns
from ..works import Crowd
from .round_trips import PATCHES

AS_IT_IS = "With every shortcut"


def _start(scratch: Sandbox, number: int, without: str) -> Contestant:
    site = scratch.scaled_site(f"loaded{number}", scratch.start_redis()) | {"PYTHONPATH": str(ROOT)}
    original = call(site, "population.populate", PLAYERS)
    program = MORIGARD if without == AS_IT_IS else [sys.executable, "-m", "benchmarks.shortcuts.round_trips", without]
    server = scratch.serve(site, workers=2, program=program)
    crowd = Crowd(server.port, original, range(1, PLAYERS // 2 + 1), CONNECTIONS, wrk.send_all)
    return {"read": partial(crowd.read, 3), "buy": crowd.buy, "open": crowd.open, "move": crowd.move}


def compare_under_load(scratch: Sandbox) -> dict[str, list[float]]:
    """For each shortcut and hot route, how many times as many requests are served with it as without."""
    contestants = {name: _start(scratch, number, name) for number, name in enumerate([AS_IT_IS, *PATCHES])}
    gains: dict[str, list[float]] = {name: [] for name in PATCHES}
    for work in WORKS:
        timings = take_turns(work, contestants, MAX_ROUNDS)
        for name, row in gains.items():
            rounds = zip(timings[AS_IT_IS], timings[name], strict=True)
            row.append(statistics.median(usual.rate / undone.rate for usual, undone in rounds))
    return gains
