import os
import signal
import sys

import pytest

from matches import solver_pool
from matches.solver_pool import SolverError, SolverPool

# Stands in for the solver, and is found only through the parent's path.
CHILD = """
import json, os, sys, time
for line in sys.stdin:
    time.sleep(json.loads(line)["arguments"].get("seconds", 0))
    print(json.dumps({"result": os.getpid()}), flush=True)
"""


@pytest.fixture
def pool(tmp_path, monkeypatch):
    solver = tmp_path / "matches" / "solver"
    solver.mkdir(parents=True)
    for package in (solver, solver.parent):
        (package / "__init__.py").touch()
    (solver / "process.py").write_text(CHILD)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    pool = SolverPool(size=1, niceness=0, seconds=0)
    yield pool
    pool.stop_idle(0)


def test_a_process_is_kept_and_one_that_died_idle_costs_no_job(pool):
    first = pool.run("analysis")
    assert pool.run("advice") == first

    os.kill(first, signal.SIGKILL)
    pool._idle[0].process.wait()

    assert pool.run("suggestion") != first


def test_each_level_is_given_time_to_compile_once(pool):
    assert pool.run("move", level="normal") == pool.run("move", level="hard")

    with pytest.raises(SolverError, match="too long"):
        pool.run("move", level="hard")


def test_a_search_that_hangs_is_ended_and_frees_its_place(pool, monkeypatch):
    first = pool.run("analysis")
    with monkeypatch.context() as hurried:
        hurried.setattr(solver_pool, "COMPILING_SECONDS", 0.1)
        hurried.setattr(solver_pool, "PROGRESS_SECONDS", 0.1)
        with pytest.raises(SolverError, match="too long"):
            pool.run("advice", seconds=3600)

    assert pool.run("advice") != first
