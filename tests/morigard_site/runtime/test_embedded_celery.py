"""Without Redis, Celery's calls do what its docs say, or raise."""

import queue
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest
from celery import Task, chain, current_app, shared_task
from celery.exceptions import NotRegistered, OperationalError, QueueNotFound

from collection.core.due_work import enqueue_on_commit, periodic_task
from morigard_site.runtime.embedded_celery import pools
from morigard_site.runtime.jobs import QUEUES, ROUTES
from morigard_site.runtime.threads import WorkerPool
from tests.support.sites import wait_for

calls = queue.Queue()


class TaskWithFailureHandler(Task):
    def on_failure(self, *args):
        pass


@shared_task
def note(first, second=None):
    calls.put((first, second, threading.current_thread().name, time.time()))


@shared_task(bind=True)
def retry_once(self, **options):
    calls.put((self.request.retries, None, threading.current_thread().name, time.time()))
    return None if self.request.retries else self.retry(countdown=0.2, **options)


@periodic_task("payments", every=3600, after=3600)
def hourly():
    note("hourly")


@shared_task(base=TaskWithFailureHandler)
def with_a_handler():
    pass


@pytest.fixture
def serving(monkeypatch):
    for name in QUEUES:
        monkeypatch.setitem(pools, name, WorkerPool(name, 1))
    yield
    assert calls.empty()


def test_a_plain_task_gets_its_keyword_arguments_on_the_default_queue(serving):
    note.delay(1, second=(2, 3))

    assert calls.get(timeout=60)[:3] == (1, [2, 3], "errands")


def test_a_task_can_be_sent_by_name_to_another_queue(serving):
    current_app.send_task(note.name, kwargs={"first": 1}, queue="bots")

    assert calls.get(timeout=60)[:3] == (1, None, "bots")


@pytest.mark.parametrize("option", ["countdown", "eta"])
def test_a_task_waits_for_its_time(serving, option):
    sent = time.time()
    when = {"countdown": 0.2, "eta": datetime.now(UTC) + timedelta(seconds=0.2)}

    note.apply_async(["later"], **{option: when[option]})

    assert calls.get(timeout=60)[3] > sent + 0.19


def test_an_expired_task_does_not_run(serving):
    note.apply_async(["expired"], expires=datetime.now(UTC))
    note.apply_async(["fresh"], expires=60)

    assert calls.get(timeout=60)[0] == "fresh"


@pytest.mark.parametrize("options", [{}, {"throw": False}, {"queue": "bots"}], ids=str)
def test_a_retry_waits_and_keeps_its_queue_unless_it_names_one(serving, options):
    retry_once.apply_async(kwargs=options, queue="reports")

    first, second = calls.get(timeout=60), calls.get(timeout=60)
    assert (first[0], second[0], second[2]) == (0, 1, options.get("queue", "reports"))
    assert second[3] > first[3] + 0.19


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: note.delay(third=3), TypeError, "third"),
        (lambda: note.delay(object()), TypeError, "JSON"),
        (lambda: note.apply_async([1], queue="typo"), QueueNotFound, "typo"),
        (lambda: note.apply_async([1], time_limit=5), NotImplementedError, "time_limit"),
        (lambda: chain(note.s(1), note.s()).delay(), NotImplementedError, "chain"),
        (lambda: note.AsyncResult("any").revoke(), NotImplementedError, "revoke"),
        (lambda: with_a_handler.delay(), NotImplementedError, "on_failure"),
        (lambda: enqueue_on_commit("matches.tasks.typo"), NotRegistered, "typo"),
    ],
)
def test_what_cannot_be_done_raises(serving, call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_outside_the_server_there_is_no_thread_to_run_a_task():
    with pytest.raises(OperationalError, match="running server"):
        note.delay(1)


def test_every_route_names_a_task_that_exists():
    assert ROUTES.keys() <= current_app.tasks.keys()


def test_a_periodic_task_is_queued_on_its_own_queue(serving, committing):
    hourly.delay_on_commit()

    assert calls.get(timeout=60)[:3] == ("hourly", None, "payments")


def test_a_failed_task_is_named_in_the_log(serving, caplog):
    retry_once.delay(max_retries=0)
    calls.get(timeout=60)

    wait_for(lambda: f"{retry_once.name} failed" in caplog.text)
