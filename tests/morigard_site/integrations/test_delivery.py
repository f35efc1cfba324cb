"""Retries, receivers that fail, and the sweep of old deliveries."""

import threading
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from morigard_site.backoffice.dashboard.page.attention import notices
from morigard_site.integrations.models import Webhook, WebhookDelivery
from morigard_site.integrations.models.webhooks import DOWN_AFTER
from morigard_site.integrations.webhooks import actions, cleanup, dispatcher
from morigard_site.integrations.webhooks.attempts import claim
from morigard_site.integrations.webhooks.cleanup import clean_up
from tests.support.database import at_once
from tests.support.factories import MessageFactory, PlayerFactory
from tests.support.integrations import Receiver, send_all, subscribe
from tests.support.sites import wait_for


def queue(webhook, count=1, **fields):
    fields = {"due_at": timezone.now()} | fields
    WebhookDelivery.objects.bulk_create(WebhookDelivery(webhook=webhook, type="test", **fields) for _ in range(count))


def needs_a_look():
    return [notice.text for notice in notices(PlayerFactory(superuser=True))]


def statuses():
    return list(WebhookDelivery.objects.order_by("pk").values_list("status", flat=True))


def test_a_delivery_is_retried_with_back_off_for_a_day_under_one_id(clock, receiver, webhook):
    receiver.status, times = 500, []
    queue(webhook)

    while due_at := WebhookDelivery.objects.get().due_at:
        clock.now = due_at
        times.append(due_at)
        send_all()

    waits = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    assert waits == pytest.approx([min(5 * 2**attempt, 3600) for attempt in range(len(waits))], rel=0.1)
    assert times[-2] < times[0] + timedelta(days=1) <= times[-1]
    assert statuses() == ["failed"]
    assert len(receiver.events(webhook.secret)) == len(times)
    assert len({(call.headers["webhook-id"], call.body) for call in receiver.calls}) == 1


def test_a_receiver_may_ask_for_time_and_is_well_again_once_it_accepts(clock, receiver, webhook):
    receiver.status, receiver.headers = 429, {"Retry-After": "600"}
    queue(webhook)
    send_all()
    clock.jump(seconds=599)
    send_all()
    assert (len(receiver.calls), needs_a_look()) == (1, ["Failing webhooks: 1"])

    receiver.status = 200
    clock.jump(seconds=1)
    send_all()

    assert (statuses(), Webhook.objects.get().state, needs_a_look()) == (["delivered"], "working", [])


def test_what_a_killed_worker_had_claimed_is_sent_after_the_lease(clock, receiver, webhook):
    queue(webhook)
    claim(webhook.deliveries.all(), 1)
    send_all()
    assert receiver.calls == []

    clock.jump(seconds=30)
    send_all()

    assert statuses() == ["delivered"]


def test_several_workers_send_each_once(committing, receiver, webhook):
    players = PlayerFactory.create_batch(20)
    MessageFactory()
    queue(webhook, 20)

    at_once(send_all, send_all, send_all)
    send_all()

    told = [data["player"] for kind, data in receiver.events(webhook.secret) if kind == "inbox.message"]
    assert sorted(told) == sorted(str(player.pk) for player in players)
    assert len({call.headers["webhook-id"] for call in receiver.calls}) == len(receiver.calls) == 40


def test_a_receiver_that_hangs_holds_up_only_its_own_deliveries(receiver, webhook):
    released, sender = threading.Event(), dispatcher.Dispatcher()
    receiver.behave = lambda connection: released.wait(60)
    queue(webhook, 30)
    with Receiver() as quick:
        other = subscribe(quick.url)
        queue(other, 20)

        wait_for(lambda: sender.step() and not other.deliveries.filter(status="waiting").exists())

    assert webhook.deliveries.filter(attempts=1, tried_at=None).count() == dispatcher.MAX_IN_FLIGHT
    released.set()


def test_a_receiver_that_is_down_gets_one_at_a_time_until_it_answers(clock, receiver, webhook, monkeypatch):
    monkeypatch.setattr(dispatcher, "PROBE_SECONDS", 3600)
    receiver.status = 503
    queue(webhook, 50)
    send_all()
    tried = len(receiver.calls)
    assert DOWN_AFTER <= tried <= DOWN_AFTER + dispatcher.MAX_IN_FLIGHT + 1

    receiver.status = 200
    send_all()

    assert statuses().count("delivered") == 50 - tried


def test_a_dead_receivers_deliveries_fail_after_a_day_and_in_the_end_it_is_disabled(clock, webhook):
    Webhook.objects.update(failures=DOWN_AFTER, failing_since=clock.now)
    queue(webhook)
    clock.jump(hours=25)
    queue(webhook)
    clean_up()
    assert (statuses(), Webhook.objects.get().state) == (["failed", "waiting"], "failing")

    clock.jump(days=3)
    clean_up()
    assert (statuses(), Webhook.objects.get().state) == (["failed"] * 2, "failing")  # nothing has tried it lately

    queue(webhook)
    clock.jump(hours=25)
    clean_up()
    assert (statuses(), Webhook.objects.get().state) == (["failed"] * 3, "abandoned")


def test_what_waited_while_the_site_was_stopped_is_still_sent(clock, receiver, webhook):
    queue(webhook)
    clock.jump(days=10)

    clean_up()
    send_all()

    assert statuses() == ["delivered"]


def test_gone_disables_the_webhook(receiver, webhook):
    receiver.status = 410
    queue(webhook)

    send_all()
    clean_up()

    assert (statuses(), needs_a_look()) == (["failed"], ["Failing webhooks: 1"])


def test_old_deliveries_are_swept_and_so_are_the_oldest_of_too_many(clock, webhook, monkeypatch):
    for module in (cleanup, actions):
        monkeypatch.setattr(module, "BATCH", 2)
    monkeypatch.setitem(cleanup.MAX_ROWS, "waiting", 3)
    for status in ("delivered", "failed"):
        queue(webhook, 3, status=status, due_at=None, queued_at=clock.now - timedelta(days=8))
        queue(webhook, 1, status=status, due_at=None, queued_at=clock.now - timedelta(days=6))
    queue(webhook, 5, ids={"age": "old"})
    queue(webhook, 3)

    while clean_up():
        pass

    assert statuses() == ["delivered", "failed"] + ["waiting"] * 3
    assert not WebhookDelivery.objects.filter(ids={"age": "old"}).exists()
