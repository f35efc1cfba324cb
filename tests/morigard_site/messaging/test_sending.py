from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from boosters.payments.models import Payment
from collection.accounts.models import Player
from collection.catalog.models import CardSet
from collection.catalog.releases import is_frozen
from collection.core.due_work import bring_due_rows_back
from collection.inbox.models import Audience, Delivery, Message
from collection.wallet.actions import set_economy
from matches.models import Match
from morigard_site.backoffice.erasure import erase_player
from morigard_site.management.commands import announce
from morigard_site.messaging import delivery
from morigard_site.messaging.actions import send_message, withdraw_message
from morigard_site.messaging.gifts import claim_gift
from morigard_site.messaging.tasks import sweep_messages
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import failing_write, statements
from tests.support.factories import (
    BoosterFactory,
    MatchFactory,
    MessageFactory,
    PaymentFactory,
    PlayerFactory,
    SaleFactory,
)
from tests.support.providers.paying import connected
from tests.support.providers.stripe import Stripe
from tests.support.sets import release_set

HOUR = timedelta(hours=1)


def titles(client, **headers):
    return [message["title"] for message in client.get("/inbox", **headers).ok["results"]]


def members(message):
    return set(message.deliveries.values_list("player__username", flat=True))


def test_the_inbox_has_only_the_players_own_messages_newest_first_and_none_from_before_the_account(ivan, maria):
    first = MessageFactory(title_en="First", coins=5)
    newcomer = Client(PlayerFactory())
    MessageFactory(title_en="For Иван", player=ivan.player)
    MessageFactory(title_en="Last")

    assert [message["title"] for message in ivan.everything("/inbox?limit=1")] == ["Last", "For Иван", "First"]
    assert (titles(maria), titles(newcomer)) == (["Last", "First"], ["Last"])
    assert newcomer.post(f"/inbox/{first.uuid}/claim").code == "not_found"


def test_each_reads_their_own_language_or_else_the_other(ivan):
    MessageFactory(title_en="Both", title_ru="Оба")
    MessageFactory(title_en="", title_ru="Только русский")
    MessageFactory(title_en="English only")

    assert titles(ivan) == ["English only", "Только русский", "Both"]
    assert titles(ivan, accept_language="ru") == ["English only", "Только русский", "Оба"]


def test_a_message_to_everyone_costs_the_same_however_many_there_are(ivan):
    MessageFactory()
    with statements() as for_one:
        MessageFactory(coins=5)
    PlayerFactory.create_batch(5)
    with statements() as for_six:
        message = MessageFactory(coins=5)

    assert (len(for_six), message.recipient_count, Delivery.objects.count()) == (len(for_one), 6, 0)


def test_a_scheduled_message_is_sent_once_by_the_sweep_on_the_terms_of_that_time(ivan, monkeypatch):
    clock = Clock(monkeypatch)
    message = MessageFactory(boosters=1, send_at=clock.now + HOUR)
    sweep_messages()
    assert (titles(ivan), ivan.post(f"/inbox/{message.uuid}/claim").code) == ([], "not_found")
    assert not CardSet.objects.get().frozen
    newcomer = Client(PlayerFactory())
    set_economy(booster_price=70)

    clock.jump(hours=3)
    sweep_messages()
    sweep_messages()

    message.refresh_from_db()
    assert titles(ivan) == titles(newcomer) == ["News"]
    assert (message.booster_value, message.recipient_count, message.due_at) == (70, 2, None)
    assert CardSet.objects.get().frozen


def test_a_booster_is_valued_at_the_price_of_a_sale_that_is_yet_to_start(ivan):
    SaleFactory(percent=40, starts_at=timezone.now() + HOUR)

    assert MessageFactory(boosters=1).booster_value == 60


def test_what_was_withdrawn_or_has_expired_meanwhile_is_not_sent_and_freezes_nothing(ivan, monkeypatch):
    clock = Clock(monkeypatch)
    withdraw_message(MessageFactory(boosters=1, send_at=clock.now + HOUR), None)
    MessageFactory(boosters=1, send_at=clock.now + HOUR, expires_at=clock.now + 2 * HOUR)

    clock.jump(hours=3)
    sweep_messages()

    assert list(Message.objects.values_list("sent_at", "due_at")) == [(None, None)] * 2
    assert not CardSet.objects.get().frozen


def test_a_gift_that_is_rolled_back_leaves_its_set_unfrozen_in_this_process_too(ivan):
    with transaction.atomic():
        send_message(Message(title_en="News", boosters=1, card_set_id="base"), None)
        transaction.set_rollback(True)

    assert not is_frozen()


def test_a_clock_that_is_put_back_does_not_send_a_message_early(ivan, monkeypatch):
    clock = Clock(monkeypatch)
    message = MessageFactory(send_at=clock.now + HOUR)

    bring_due_rows_back(2 * HOUR, but_for=Match)
    clock.jump(minutes=1)
    sweep_messages()

    assert (titles(ivan), Message.objects.get().due_at) == ([], message.send_at)


def test_a_group_is_fixed_when_it_is_sent_and_leaves_out_test_and_unpaid_payments(ivan, maria):
    tester = Client(PlayerFactory())
    with connected(Stripe()) as stripe:
        PaymentFactory(player=ivan.player, provider=stripe, paid=True)
        PaymentFactory(player=maria.player, provider=stripe)
        Payment.objects.update(test=False)
        Payment.objects.filter(pk=PaymentFactory(player=tester.player, provider=stripe, paid=True).pk).update(test=True)
        message = MessageFactory(audience=Audience.PAID)
        PaymentFactory(player=maria.player, provider=stripe, paid=True)
        Payment.objects.update(test=False)

    assert [titles(client) for client in (ivan, maria, tester)] == [["News"], [], []]
    assert message.recipient_count == 1


def test_a_set_is_complete_once_its_last_booster_is_opened(ivan, maria):
    release_set("winter", size=10, price=10)
    BoosterFactory.create_batch(2, player=ivan.player, set="winter", opened=True)
    BoosterFactory(player=maria.player, set="winter", opened=True)
    BoosterFactory(player=maria.player, set="winter")
    BoosterFactory(player=maria.player, opened=True)

    assert members(MessageFactory(audience=Audience.COMPLETED, completed_set_id="winter")) == {"Иван"}
    assert members(MessageFactory(audience=Audience.COMPLETED, completed_set_id="base")) == set()


def test_the_active_are_known_by_their_last_visit_or_by_what_they_did(game, monkeypatch):
    clock = Clock(monkeypatch)
    names = ["gone", "visitor", "buyer", "host", "guest", "later", "erased"]
    players = {name: PlayerFactory(username=name) for name in names}
    start = clock.now + 24 * HOUR
    clock.jump(hours=25)
    BoosterFactory(player=players["buyer"])
    MatchFactory(host=players["host"], guest=players["guest"], resigned_by=players["host"])
    Player.objects.filter(username__in=["visitor", "erased"]).update(seen_at=clock.now)
    erase_player(players["erased"])
    clock.jump(hours=24)
    Player.objects.filter(username__in=["buyer", "host", "guest", "later"]).update(seen_at=clock.now)

    that_day = MessageFactory(audience=Audience.ACTIVE, active_from=start, active_until=start + 12 * HOUR)
    since = MessageFactory(audience=Audience.ACTIVE, active_from=start)

    assert members(that_day) == {"visitor", "buyer", "host", "guest"}
    assert members(since) == members(that_day) | {"later"}


def test_a_move_in_a_match_that_goes_on_or_a_claim_of_boosters_alone_counts_as_activity(game, monkeypatch):
    clock = Clock(monkeypatch)
    host, guest, claimant = (PlayerFactory(username=name) for name in ["host", "guest", "claimant"])
    start = clock.now + 24 * HOUR
    clock.jump(hours=25)
    mover = [host, guest][MatchFactory(host=host, guest=guest, plies=1).first]
    claim_gift(claimant, MessageFactory(boosters=1).uuid)
    clock.jump(hours=24)
    Player.objects.update(seen_at=clock.now)

    that_day = MessageFactory(audience=Audience.ACTIVE, active_from=start, active_until=start + 12 * HOUR)

    assert members(that_day) == {mover.username, "claimant"}


def test_a_group_that_was_cut_short_reaches_nobody_until_it_is_sent_again_whole(ivan, maria, monkeypatch):
    monkeypatch.setattr(delivery, "BATCH", 1)
    clock = Clock(monkeypatch)
    send_message(Message(title_en="News", audience=Audience.ACTIVE, active_from=clock.now - HOUR), None)

    with failing_write(6) as failed:
        sweep_messages()
    assert ("inbox_delivery" in failed[0], Delivery.objects.count(), titles(ivan) + titles(maria)) == (True, 1, [])
    clock.jump(minutes=1)
    sweep_messages()

    assert titles(ivan) == titles(maria) == ["News"]


def test_a_group_that_is_withdrawn_while_it_is_being_sent_reaches_nobody(ivan, monkeypatch):
    find_members = delivery.members_of
    monkeypatch.setattr(
        delivery, "members_of", lambda message: withdraw_message(message, None) and find_members(message)
    )

    message = MessageFactory(audience=Audience.ACTIVE, active_from=timezone.now() - HOUR)

    assert (message.sent_at, members(message)) == (None, set())


@pytest.fixture
def command(game, monkeypatch):
    monkeypatch.setattr(announce, "prepare_site", lambda: None)
    return lambda *arguments: call_command("announce", *arguments)


def test_announce_writes_to_everyone(ivan, maria, command, capsys):
    command("--title", "Sorry", "--body", "<b>One</b>\r\nTwo", "--title-ru", "Простите", "--coins", "25", "--days", "2")

    [message] = maria.everything("/inbox")
    assert (message["title"], message["body"], message["gift"]["coins"]) == ("Sorry", "<b>One</b>\nTwo", 25)
    assert message["expires_at"]
    assert titles(ivan, accept_language="ru") == ["Простите"]
    assert capsys.readouterr().out.endswith("was sent to 2 players.\n")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--title", " "], "--title: Give a title"),
        (["--title", "x" * 101], "--title: .* at most 100 characters"),
        (["--title", "\udcff"], "not text in UTF-8"),
        (["--title", "x", "--body", "x" * 2001], "--body: .* at most 2000 characters"),
        (["--title", "x", "--coins", "-1"], "not a whole number"),
        (["--title", "x", "--boosters", "13"], "--boosters: .* than 12"),
        (["--title", "x", "--boosters", "1", "--set", "nothing"], "--set: "),
    ],
)
def test_announce_names_what_is_wrong_and_sends_nothing(command, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        command(*arguments)

    assert not Message.objects.exists()
