import queue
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
from morigard_site.runtime.threads import WorkerPool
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


def test_old_keys_and_long_dead_tokens_are_forgotten(ivan, maria):
    for player in (ivan, maria):
        player.post("/boosters", idempotency_key="k")
    IdempotencyKey.objects.filter(player=ivan.player).update(created_at=timezone.now() - timedelta(hours=25))
    AuthToken.objects.filter(user=ivan.player).update(expiry=timezone.now() - timedelta(days=31))

    forget_old_keys()
    forget_dead_tokens()

    assert IdempotencyKey.objects.get().player == AuthToken.objects.get().user == maria.player
