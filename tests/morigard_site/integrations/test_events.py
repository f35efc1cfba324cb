"""Which webhooks are sent, and what they hold."""

from datetime import datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from collection.inbox.models import Audience
from morigard_site.backoffice.erasure import erase_player
from morigard_site.integrations.models import Broadcast, Webhook, WebhookDelivery
from morigard_site.integrations.webhooks import dispatcher, subscriptions
from morigard_site.integrations.webhooks.cleanup import clean_up
from morigard_site.messaging.actions import withdraw_message
from tests.support.database import statements
from tests.support.factories import BoosterFactory, InviteFactory, MatchFactory, MessageFactory, PlayerFactory
from tests.support.integrations import send_all, subscribe
from tests.support.playing import move, resign, start_match
from tests.support.providers.paying import buy, connected
from tests.support.providers.stripe import Stripe


@pytest.fixture
def news(receiver, webhook):
    """What has been sent since the last call, in no order."""

    def since_last():
        send_all()
        events = receiver.events(webhook.secret)
        receiver.calls.clear()
        return sorted(events, key=str)

    return since_last


def about(event_type, players, **ids):
    return sorted(((event_type, {**ids, "player": str(player.pk)}) for player in players), key=str)


def test_the_mover_is_told_of_each_turn_and_both_of_the_end(ivan, maria, news):
    seated, match = [ivan, maria], start_match(ivan, maria)
    assert news() == about("match.your_turn", [seated[match["turn"]].player], match=match["id"])

    match = move(seated, match)
    assert news() == about("match.your_turn", [seated[match["turn"]].player], match=match["id"])

    resign(ivan, match)
    resign(ivan, InviteFactory(host=ivan.player))
    assert news() == about("match.ended", [ivan.player, maria.player], match=match["id"])


def test_a_booster_is_told_of_once_in_a_body_of_ids(ivan, receiver, webhook):
    booster = ivan.open_booster()
    ivan.post(f"/boosters/{booster['id']}/open").ok  # noqa: B018

    send_all()

    (call,) = receiver.calls
    body = call.verified(webhook.secret)
    assert datetime.fromisoformat(body.pop("timestamp")) == WebhookDelivery.objects.get().happened_at
    assert body == {"type": "booster.opened", "data": {"booster": booster["id"], "player": str(ivan.player.pk)}}
    assert call.headers["Content-Type"] == "application/json"


def test_a_payment_is_told_of_when_it_first_brings_coins(ivan, news):
    with connected(Stripe()) as stripe:
        payment = buy(ivan, stripe)
        stripe.notify(ivan, stripe.refund(payment, 100))

    assert news() == about("payment.paid", [ivan.player], payment=payment["id"])


def test_a_message_is_told_of_for_just_those_who_have_it(ivan, maria, news):
    erase_player(PlayerFactory())
    away = PlayerFactory(seen_at=timezone.now() - timedelta(days=30))
    personal = MessageFactory(player=ivan.player)
    assert news() == about("inbox.message", [ivan.player], message=str(personal.uuid))

    group = MessageFactory(audience=Audience.ACTIVE, active_from=timezone.now() - timedelta(days=1))
    assert news() == about("inbox.message", [ivan.player, maria.player], message=str(group.uuid))

    everyone = MessageFactory()
    PlayerFactory()
    assert news() == about("inbox.message", [ivan.player, maria.player, away], message=str(everyone.uuid))

    withdraw_message(MessageFactory(), staff=None)
    MessageFactory(send_at=timezone.now() + timedelta(days=1))
    assert news() == []
    assert not Broadcast.objects.exists()


def test_a_message_to_everyone_is_one_row_and_a_turn_overtakes_it(ivan, receiver, webhook, monkeypatch):
    monkeypatch.setattr(dispatcher, "MAX_IN_FLIGHT", 1)
    monkeypatch.setattr(dispatcher, "RESERVED", 0)
    PlayerFactory.create_batch(3)
    MessageFactory()
    assert (Broadcast.objects.count(), WebhookDelivery.objects.count()) == (1, 0)

    MatchFactory(host=ivan.player, guest=PlayerFactory())
    send_all()

    assert [kind for kind, _ in receiver.events(webhook.secret)] == ["match.your_turn"] + ["inbox.message"] * 4


def test_an_event_is_stored_with_its_cause_and_only_for_those_who_asked(ivan, receiver):
    BoosterFactory(player=ivan.player, opened=True)
    subscribe(receiver.url, "match.ended")
    wanting = subscribe(receiver.url, "booster.opened")
    with transaction.atomic():
        BoosterFactory(player=ivan.player, opened=True)
        transaction.set_rollback(True)
    assert not WebhookDelivery.objects.exists()

    BoosterFactory(player=ivan.player, opened=True)

    assert WebhookDelivery.objects.get().webhook == wanting


def test_a_process_learns_of_another_ones_webhook_when_its_copy_is_old(game, receiver, monkeypatch):
    added_elsewhere = Webhook.objects.create(url=receiver.url)
    with statements() as run:
        assert subscriptions.subscribers("match.ended") == []
    assert run == []

    monkeypatch.setattr(subscriptions, "MAX_AGE_SECONDS", 0)

    assert subscriptions.subscribers("match.ended") == [added_elsewhere.pk]


def test_a_webhook_deleted_a_moment_ago_fails_no_request_and_leaves_nothing(committing, ivan, webhook):
    Webhook.objects.all().delete()

    ivan.open_booster()
    MessageFactory()
    assert (WebhookDelivery.objects.count(), Broadcast.objects.count()) == (1, 1)

    clean_up()
    assert (WebhookDelivery.objects.count(), Broadcast.objects.count()) == (0, 0)
