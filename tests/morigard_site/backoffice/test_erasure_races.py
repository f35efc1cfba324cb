"""Erasure that meets other requests, and the sweep that erases unused guests."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from boosters.actions import buy_booster
from collection.accounts.models import Erased, Player
from collection.cards.actions import save_hand
from matches.actions.lobby import join_match
from matches.actions.queue import pair_tickets
from matches.actions.seating import Entrant
from matches.ladder.ranks import delete_ratings
from morigard_site.backoffice import tasks
from morigard_site.backoffice.erasure import erase_player, stale_guests
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import (
    PASSWORD,
    HandFactory,
    InviteFactory,
    PlayerFactory,
    QueuedMatchFactory,
    RatingFactory,
)


def test_a_request_that_was_let_in_before_the_erasure_is_refused_after_it(ivan, maria):
    cards, code = HandFactory(player=ivan.player).cards, InviteFactory(host=maria.player).invite_code
    erase_player(ivan.player)
    before = everything_stored()

    for action, *arguments in [
        (buy_booster, ivan.player),
        (save_hand, ivan.player, "Иван", cards),
        (join_match, Entrant(ivan.player), code),
    ]:
        with pytest.raises(Erased):
            action(*arguments)
    assert everything_stored() == before


def test_erasure_holds_against_joins_purchases_and_pairings(committing):
    def race(number):
        leaver, host, guest, rival = (Client(PlayerFactory()) for _ in range(4))
        RatingFactory(player=rival.player, points=3000)  # too far off to be paired at once
        older, younger = (QueuedMatchFactory(host=client.player).pk for client in (rival, leaver))
        delete_ratings(rival.player.ratings.all())
        theirs, own = ({"invite_code": InviteFactory(host=client.player).invite_code} for client in (host, leaver))

        erased, *answers, _paired = at_once(
            lambda: leaver.delete("/me", {"password": PASSWORD}),
            lambda: leaver.post("/matches/join", theirs, idempotency_key=f"k{number}"),
            lambda: guest.post("/matches/join", own),
            lambda: leaver.post("/boosters"),
            lambda: pair_tickets(older, younger),
        )

        assert erased.status == 204
        assert {answer.status for answer in answers} <= {200, 201, 401, 404}
        assert not leaver.player.seats.filter(ended_at=None).exists()
        assert not leaver.player.ratings.exists()
        rival.post(f"/matches/{older}/resign")

    for number in range(5):
        race(number)
    assert faults() == []


def test_guests_unused_for_90_days_are_erased_in_batches(ivan, monkeypatch):
    monkeypatch.setattr(tasks, "BATCH", 2)
    *stale, returned, recent = [Client(PlayerFactory(guest=True)) for _ in range(5)]
    Player.objects.update(seen_at=timezone.now() - timedelta(days=91))
    Player.objects.filter(pk=recent.player.pk).update(seen_at=timezone.now() - timedelta(days=89))
    returned.player.auth_token_set.update(expiry=timezone.now() + timedelta(minutes=1))
    returned.get("/me")

    assert [(tasks.erase_stale_guests(), stale_guests().count()) for _ in range(3)] == [
        (True, 1),
        (True, 0),
        (False, 0),
    ]
    assert set(Player.objects.exclude(erased_at=None)) == {guest.player for guest in stale}


def test_stale_guests_and_addresses_are_found_over_an_index(db):
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_seqscan = off")

    assert "guests_by_use" in stale_guests().explain()
    assert "players_by_email" in Player.objects.with_email("ivan@example.com").explain()
