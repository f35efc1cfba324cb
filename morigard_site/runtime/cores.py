"""With as many web processes as cores, each keeps to a core of its own. Linux only.

The GIL lets one of a process's threads run at a time. Left alone, the kernel spreads them over all the cores, and
every handover then wakes another core and finds its caches cold.
"""

import os
from contextlib import suppress

# Read before any process is bound. It respects `taskset` and a container's set of CPUs.
ALL_CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def keep_to_own_core(number: int, processes: int) -> None:
    """Bind the calling thread, and those that it starts. `number` counts the web processes from 0."""
    if processes == len(ALL_CORES):
        _run_on([ALL_CORES[number]])


def use_all_cores() -> None:
    """For a thread that works without the GIL, as hashing does, or that starts a child process."""
    if ALL_CORES:
        _run_on(ALL_CORES)


def _run_on(cores: list[int]) -> None:
    with suppress(OSError):  # a sandbox may forbid it, and only speed depends on it
        os.sched_setaffinity(0, cores)
