import json
from pathlib import Path

from tests.support.bots import challenge
from tests.support.playing import first_legal_move, view
from tests.support.sites import ROOT, wait_for
from tests.support.streams import EventStream

POSITIONS = ROOT / "tests" / "vectors" / "positions.jsonl"


def test_solve_reproduces_the_vectors_and_leaves_nothing_behind(empty_site):
    printed = empty_site.succeed("solve", POSITIONS)

    expected = [{"values": json.loads(line)["values"]} for line in POSITIONS.read_text().splitlines()]
    assert [json.loads(line) for line in printed.splitlines()] == expected
    assert list(empty_site.folder.iterdir()) == []


def test_a_bad_position_is_named_by_its_line(empty_site):
    (empty_site.folder / "bad.jsonl").write_text(POSITIONS.read_text().splitlines()[0] + '\n{"board": []}\n')

    done = empty_site.run("solve", "bad.jsonl")

    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "bad.jsonl, line 2" in line


def test_nothing_in_the_working_folder_is_taken_for_a_module(empty_site):
    for name in ("numba", "openskill"):
        (empty_site.folder / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    (empty_site.folder / "one.jsonl").write_text(POSITIONS.read_text().splitlines()[-1])

    assert "values" in empty_site.succeed("solve", "one.jsonl")


def test_a_bot_still_moves_after_a_crash_and_its_match_is_analysed(either_backend):
    ivan = either_backend.serve().register("Иван")
    match = challenge(ivan, "hard")
    if match["turn"] == 0:
        ivan.post(f"/matches/{match['id']}/moves", first_legal_move(match))
    for process in either_backend.processes:
        process.kill()
    if "REDIS_URL" in either_backend.env:
        either_backend.work()
    server = either_backend.serve()
    ivan = server.client(ivan.token)

    with EventStream(ivan) as stream:
        while (match := view(ivan, match))["status"] == "playing":
            if match["turn"] == 0:
                ivan.post(f"/matches/{match['id']}/moves", first_legal_move(match))
            else:
                stream.wait_for(match | {"version": match["version"] + 1})

    assert len(wait_for(lambda: ivan.get(f"/matches/{match['id']}/analysis").ok.get("moves"))) == 9
    assert "search failed" not in "".join(process.output for process in either_backend.processes)
    maps = Path(f"/proc/{server.process.pid}/maps")
    assert not maps.exists() or "llvmlite" not in maps.read_text()


def test_a_job_reaches_a_real_worker_through_redis_after_commit_only(scaled):
    # These are no match's ids, so no sweep can be what finds them, and the job complains of the one that it gets.
    script = """
from contextlib import suppress
import time
from django.db import transaction
from collection.core.due_work import enqueue_on_commit
with suppress(RuntimeError), transaction.atomic():
    enqueue_on_commit("matches.tasks.move_bot", "rolled-back")
    raise RuntimeError
with transaction.atomic():
    enqueue_on_commit("matches.tasks.move_bot", match_id="committed")
time.sleep(2)
"""
    (worker,) = scaled.processes

    scaled.succeed("shell", "--command", script)

    worker.wait_for_output("committed")
    assert "rolled-back" not in worker.output
    worker.kill()
    worker.log.write_text("")  # that complaint is no fault of the site's
