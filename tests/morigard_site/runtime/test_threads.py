import multiprocessing
import queue
import threading

import pytest

from morigard_site.runtime.threads import BACKLOG, PeriodicTask, Sweeper, WorkerPool


def test_a_stuck_pool_drops_work_rather_than_make_anyone_wait():
    stuck, release, done = threading.Event(), threading.Event(), queue.Queue()
    pool = WorkerPool("test", 1)
    pool.submit(lambda: (stuck.set(), release.wait()))
    stuck.wait(60)

    for number in range(2 * BACKLOG):
        pool.submit(done.put, number)
    release.set()

    assert [done.get(timeout=60) for _ in range(BACKLOG)] == list(range(BACKLOG))
    pool.submit(done.put, "next")
    assert done.get(timeout=60) == "next"


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_a_pool_that_was_made_before_a_fork_works_after_it():
    fork, pool = multiprocessing.get_context("fork"), WorkerPool("test", 1)
    done = fork.Event()

    child = fork.Process(target=lambda: (pool.submit(done.set), done.wait(60)))
    child.start()
    child.join()

    assert done.is_set()


def test_a_sweeper_outlives_a_failing_task_and_repeats_one_that_has_more_to_do():
    batches, finished = [True, True, False], threading.Event()

    def work_off():
        if len(batches) == 1:
            finished.set()
        return batches.pop(0)

    sweeper = Sweeper("test", [PeriodicTask(lambda: 1 / 0, 3600), PeriodicTask(work_off, 3600)])
    sweeper.start()

    assert finished.wait(60)
    sweeper.stop()
    sweeper.join()
