import multiprocessing
import queue
import threading
from contextlib import suppress
from datetime import timedelta

import pytest
from celery import shared_task
from django.db import connections, transaction
from django.utils import timezone
from knox.models import AuthToken

from collection.accounts.models import Player
from collection.accounts.tasks import forget_dead_tokens
from collection.core.due_work import enqueue_on_commit
from collection.core.models import IdempotencyKey
from collection.core.tasks import forget_old_keys
from collection.events.hub import hub
from morigard_site.runtime.embedded_celery import pools
from morigard_site.runtime.threads import BACKLOG, PeriodicTask, Sweeper, WorkerPool
from tests.support.factories import MatchFactory, PlayerFactory
from tests.support.playing import move, view

seen = queue.Queue()


@shared_task
def look_for(name):
    found = Player.objects.filter(username=name).exists()
    connections.close_all()
    seen.put((name, found))


@pytest.fixture
def embedded(committing, monkeypatch):
    """One thread, so that jobs run in the order sent."""
    monkeypatch.setitem(pools, "errands", WorkerPool("test", 1))


def test_a_job_runs_after_its_commit_and_never_after_a_rollback(embedded):
    with suppress(RuntimeError), transaction.atomic():
        enqueue_on_commit(look_for.name, PlayerFactory(username="undone").username)
        raise RuntimeError
    with transaction.atomic():
        enqueue_on_commit(look_for.name, PlayerFactory(username="slow").username)
        look_for.delay("slow")
        assert seen.get(timeout=60) == ("slow", False)  # what a job sent too early finds
        assert seen.empty()

    assert seen.get(timeout=60) == ("slow", True)
    assert seen.empty()


def test_an_event_leaves_after_commit_and_cannot_fail_the_request(committing, ivan, maria, monkeypatch):
    match = view(maria, MatchFactory(host=ivan.player, guest=maria.player))
    events = []

    def fail(event):
        events.append((event, connections["default"].in_atomic_block))
        raise ConnectionError

    monkeypatch.setattr(hub, "deliver", fail)
    moved = move([ivan, maria], match)

    ((event, in_transaction),) = events
    assert (event.id, event.version, in_transaction) == (match["id"], moved["version"], False)
    assert set(event.players) == {str(ivan.player.pk), str(maria.player.pk)}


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


def test_old_keys_and_long_dead_tokens_are_forgotten(ivan, maria):
    for player in (ivan, maria):
        player.post("/boosters", idempotency_key="k")
    IdempotencyKey.objects.filter(player=ivan.player).update(created_at=timezone.now() - timedelta(hours=25))
    AuthToken.objects.filter(user=ivan.player).update(expiry=timezone.now() - timedelta(days=31))

    forget_old_keys()
    forget_dead_tokens()

    assert IdempotencyKey.objects.get().player == AuthToken.objects.get().user == maria.player
