from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from collection.catalog.models import CardSet
from collection.inbox.models import Claim, Message
from collection.wallet.actions import set_economy
from morigard_site.backoffice.erasure import erase_player
from morigard_site.messaging import gifts
from morigard_site.messaging.actions import send_to_player, withdraw_message
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import at_once
from tests.support.factories import BoosterFactory, MessageFactory, PlayerFactory
from tests.support.sets import release_set


def claim(client, message, **headers):
    return client.post(f"/inbox/{message.uuid}/claim", **headers)


def test_a_guest_claims_coins_once(game):
    guest = Client(PlayerFactory(guest=True))
    message = MessageFactory(title_en="Sorry", body_en="We were down.", coins=50)
    [listed] = guest.everything("/inbox")

    first, second = claim(guest, message).ok, claim(guest, message).ok

    assert listed["gift"] == {"coins": 50, "boosters": 0, "set": None}
    assert (listed["title"], listed["body"], listed["read"], listed["claimed"]) == (
        "Sorry",
        "We were down.",
        False,
        False,
    )
    assert first == second == listed | {"read": True, "claimed": True, "received": {"coins": 50, "boosters": []}}
    assert [(entry["reason"], entry["amount"]) for entry in guest.everything("/wallet/entries")] == [
        ("gift", 50),
        ("welcome", 300),
    ]


def test_reading_claims_nothing_and_does_not_undo_a_claim(ivan, maria):
    message = MessageFactory(coins=50)

    read = ivan.post(f"/inbox/{message.uuid}/read").ok
    assert (read["read"], read["claimed"], ivan.balance) == (True, False, 300)
    claim(ivan, message)

    assert ivan.post(f"/inbox/{message.uuid}/read").ok["claimed"]
    assert [(each["read"], each["claimed"]) for each in maria.everything("/inbox")] == [(False, False)]


def test_claiming_a_message_with_no_gift_only_reads_it(ivan):
    answer = claim(ivan, MessageFactory()).ok

    assert (answer["gift"], answer["read"], answer["claimed"], ivan.balance) == (None, True, False, 300)


def test_a_booster_with_no_room_comes_as_coins_at_the_price_when_it_was_sent(rich):
    BoosterFactory.create_batch(11, player=rich.player)
    message = MessageFactory(coins=7, boosters=3)
    set_economy(booster_price=999)

    received = claim(rich, message).ok["received"]

    [booster] = received["boosters"]
    assert (received["coins"], rich.balance) == (207, 5000 - 1100 + 207)
    assert len(rich.post(f"/boosters/{booster}/open").ok["cards"]) == 5
    assert faults() == []


def test_boosters_of_an_expansion_freeze_it_alone_and_can_have_a_value_of_their_own(ivan):
    release_set("winter", size=10, price=50)
    BoosterFactory(player=ivan.player, set="winter")
    release_set("spring", size=10)

    received = claim(ivan, MessageFactory(boosters=2, card_set_id="winter", booster_value=9)).ok["received"]
    MessageFactory(boosters=1, card_set_id="spring")

    assert (received["coins"], len(received["boosters"])) == (9, 1)
    assert [booster["set"] for booster in ivan.everything("/boosters?set=all")] == ["winter", "winter"]
    assert set(CardSet.objects.filter(frozen=True).values_list("code", flat=True)) == {"winter", "spring"}
    assert faults() == []


@pytest.mark.parametrize("ending", ["expired", "withdrawn"])
def test_a_message_that_has_gone_gives_nothing_but_a_claim_can_still_be_repeated(ivan, maria, monkeypatch, ending):
    message = MessageFactory(coins=50, expires_at=timezone.now() + timedelta(hours=1))
    claim(ivan, message)

    if ending == "expired":
        Clock(monkeypatch).jump(hours=1)
    else:
        withdraw_message(message, None)

    assert ivan.everything("/inbox") == maria.everything("/inbox") == []
    assert {maria.post(f"/inbox/{message.uuid}/{verb}").code for verb in ("read", "claim")} == {"not_found"}
    assert (claim(ivan, message).ok["claimed"], ivan.balance, maria.balance) == (True, 350, 300)


def test_parallel_claims_and_purchases_give_the_gift_once_and_no_thirteenth_booster(committing, rich):
    BoosterFactory.create_batch(10, player=rich.player)
    message = MessageFactory(coins=5, boosters=2)
    keys = [{}, {}, {"idempotency_key": "same"}, {"idempotency_key": "same"}]

    *claims, _bought = at_once(*(partial(claim, rich, message, **key) for key in keys), partial(rich.post, "/boosters"))

    assert all(answer.ok == claims[0].ok for answer in claims)
    # A purchase that came first cost 100, and so did the booster that then had no room.
    assert (rich.balance, len(rich.everything("/boosters"))) == (4005, 12)
    assert faults() == []


def test_no_claim_follows_a_withdrawal_that_it_raced(committing):
    players = [Client(PlayerFactory()) for _ in range(6)]
    for _round in range(3):
        message = MessageFactory(coins=1)

        def withdraw(message=message):
            withdraw_message(message, None)
            return message.claims.count()

        counted, *answers = at_once(withdraw, *(partial(claim, player, message) for player in players))

        assert {answer.code for answer in answers} <= {200, "not_found"}
        assert counted == message.claims.count() == [answer.code for answer in answers].count(200)
    assert sum(player.balance - 300 for player in players) == Claim.objects.count()


@pytest.mark.postgresql  # SQLite has one lock for all writers
def test_a_claim_under_way_holds_up_nobody_and_a_withdrawal_undoes_it(committing, ivan, maria, monkeypatch):
    message, post_entry = MessageFactory(coins=5, boosters=1), gifts.post_entry

    def meanwhile():
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = '5s'")
        gifts.claim_gift(maria.player, message.uuid)
        withdraw_message(message, None)

    def post_slowly(player, *entry):
        post_entry(player, *entry)
        if player == ivan.player:
            at_once(meanwhile)

    monkeypatch.setattr(gifts, "post_entry", post_slowly)

    assert claim(ivan, message, idempotency_key="late").code == "not_found"
    assert [(client.balance, len(client.everything("/boosters"))) for client in (ivan, maria)] == [(300, 0), (305, 1)]
    assert faults() == []


def test_a_cause_sends_each_player_one_prize_even_in_parallel(committing, ivan, maria):
    def send(client):
        return send_to_player(client.player, Message(title_en="Prize", coins=10), cause="season:1")

    sent = at_once(*(partial(send, client) for client in (ivan, ivan, ivan, maria)))

    assert (sorted(sent[:3]), sent[3]) == ([False, False, True], True)
    assert [len(client.everything("/inbox")) for client in (ivan, maria)] == [1, 1]


def test_an_erased_player_is_sent_no_prize(game):
    erase_player(player := PlayerFactory())

    assert not send_to_player(player, Message(title_en="Prize", coins=10), cause="season:1")
    assert not Message.objects.exists()
