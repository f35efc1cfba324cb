from datetime import datetime, timedelta
from unittest.mock import ANY

import pytest
from django.db.models import F

from collection.accounts.models import Player
from matches.models import Match
from matches.tasks import sweep_clocks
from morigard_site.backoffice.erasure import erase_player
from tests.support.audit import faults
from tests.support.database import at_once
from tests.support.factories import MatchFactory, QueueDuelFactory
from tests.support.playing import resign, view


@pytest.fixture
def finished(ivan, maria):
    return view(ivan, QueueDuelFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player))


def rematch(client, match):
    return client.post(f"/matches/{match['id']}/rematch")


def test_a_rematch_is_offered_seen_and_accepted_on_the_same_terms_but_unrated(ivan, maria, finished):
    offer = rematch(maria, finished).ok

    told = view(ivan, finished)
    assert (offer["status"], offer["invite_code"]) == ("waiting", None)
    assert rematch(maria, finished).ok == offer
    assert told["rematch"] == {"id": offer["id"], "offered_by": 1, "expires_at": ANY}
    assert told["version"] == finished["version"] + 1

    match = rematch(ivan, finished).ok

    assert [match[key] for key in ("id", "status", "format", "turn_seconds", "rated")] == [
        offer["id"],
        "playing",
        "duel",
        60,
        False,
    ]
    assert rematch(ivan, finished).ok == match


def test_an_offer_has_a_deadline_until_it_is_accepted_and_that_is_a_new_version(ivan, maria, finished):
    offer = rematch(maria, finished).ok
    offered = view(ivan, finished)
    rematch(ivan, finished)
    accepted = view(ivan, finished)

    life = datetime.fromisoformat(offered["rematch"]["expires_at"]) - datetime.fromisoformat(offer["created_at"])
    assert round(life / timedelta(minutes=1)) == 5
    assert accepted["rematch"] == {"id": offer["id"], "offered_by": 1, "expires_at": None}
    assert accepted["version"] == offered["version"] + 1


def test_an_erased_opponent_is_marked_and_cannot_be_offered_a_rematch(ivan, maria, finished):
    Player.objects.filter(pk=ivan.player.pk).update(username="erased-0123456789ab")  # release 1.0.0 allowed it
    erase_player(maria.player)

    assert [seat["erased"] for seat in view(ivan, finished)["seats"]] == [False, True]
    assert rematch(ivan, finished).code == "opponent_erased"
    assert Match.objects.count() == 1


def test_two_who_ask_for_a_rematch_at_once_get_one_match(committing, ivan, maria, finished):
    his, hers = at_once(lambda: rematch(ivan, finished).ok, lambda: rematch(maria, finished).ok)

    assert his["id"] == hers["id"]
    assert view(ivan, his)["status"] == "playing"
    assert faults() == []


@pytest.mark.parametrize("end", ["declined", "withdrawn", "expired"])
def test_an_offer_that_ends_is_taken_off_the_match_and_can_be_made_again(ivan, maria, finished, end):
    offer = rematch(maria, finished).ok

    if end == "declined":
        assert ivan.delete(f"/matches/{finished['id']}/rematch").status == 204
    elif end == "withdrawn":
        resign(maria, offer)
    else:
        Match.objects.update(due_at=F("due_at") - timedelta(minutes=6))
        sweep_clocks()

    assert (view(maria, offer)["status"], view(ivan, finished)["rematch"]) == ("cancelled", None)
    assert rematch(ivan, finished).ok["status"] == "waiting"


def test_only_the_players_of_a_finished_match_can_rematch_or_share_it(ivan, maria, rich, finished):
    running = MatchFactory(host=ivan.player, guest=maria.player)

    for verb in ("rematch", "share"):
        assert ivan.post(f"/matches/{running.pk}/{verb}").code == "match_not_finished"
        assert rich.post(f"/matches/{finished['id']}/{verb}").code == "not_found"
        assert rich.delete(f"/matches/{finished['id']}/{verb}").code == "not_found"
