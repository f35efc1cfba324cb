"""Whom the queue prefers, and when a ticket must not be paired at all."""

from datetime import timedelta

import pytest
from django.db.models import F

from collection.accounts.resets import signer
from collection.catalog.releases import live_catalog
from matches.models import Match, Seat, Ticket
from matches.tasks import sweep_queue
from tests.support.client import Client
from tests.support.database import at_once
from tests.support.factories import (
    PASSWORD,
    InviteFactory,
    MatchFactory,
    PlayerFactory,
    QueueDuelFactory,
    SeasonFactory,
)
from tests.support.playing import enter_queue, move, resign, start_match, view
from tests.support.queueing import collector, hand_of, wait


def guests(count):
    """Their duels are unrated, so they stay at one rating."""
    return [Client(PlayerFactory(guest=True)) for _ in range(count)]


def have_played(one, other):
    QueueDuelFactory(host=one.player, guest=other.player, plies=2, resigned_by=one.player)


def duels():
    return [{seat.player for seat in duel.seats.all()} for duel in Match.objects.filter(status="playing")]


def test_a_newcomer_is_preferred_to_the_last_opponent_who_has_waited_longer(game):
    anna, boris, clara = guests(3)
    have_played(anna, boris)
    enter_queue(anna)
    wait(20)

    assert enter_queue(boris)["status"] == "waiting"
    enter_queue(clara)

    assert duels() == [{anna.player, clara.player}]


def test_the_sweep_takes_a_new_opponent_before_a_nearer_one(game):
    anna, boris, clara = guests(3)
    have_played(anna, boris)
    enter_queue(anna)
    enter_queue(boris)
    Ticket.objects.update(rating=1400)
    enter_queue(clara)
    wait(20)

    sweep_queue()

    assert duels() == [{anna.player, clara.player}]


def test_two_who_are_alone_meet_again_after_five_seconds_and_at_once_a_day_later(game):
    anna, boris = guests(2)
    have_played(anna, boris)
    ticket, _younger = enter_queue(anna), enter_queue(boris)
    Ticket.objects.update(created_at=F("created_at") + timedelta(minutes=1))  # however slow this machine is
    sweep_queue()
    assert duels() == []

    wait(65)
    sweep_queue()
    assert duels() == [{anna.player, boris.player}]

    resign(anna, ticket)
    Seat.objects.update(ended_at=F("ended_at") - timedelta(days=1))
    assert [enter_queue(player)["status"] for player in (anna, boris)] == ["waiting", "playing"]


def test_a_weak_hand_is_warned_and_meets_a_far_stronger_one_only_after_its_own_first_minute(ivan):
    strong = collector()
    best = enter_queue(strong, mode="extended", hand=hand_of(strong, 1, "booster"))
    wait(600)
    weak = enter_queue(ivan, mode="extended")
    wait(50)
    sweep_queue()
    assert (best["weak_hand"], weak["weak_hand"], duels()) == (False, True, [])

    wait(10)
    sweep_queue()

    assert [(seen["status"], seen["weak_hand"]) for seen in (view(strong, best), view(ivan, best))] == [
        ("playing", False),
        ("playing", True),
    ]
    assert resign(ivan, best)["weak_hand"] is enter_queue(ivan)["weak_hand"] is False


@pytest.mark.parametrize(
    ("terms", "at_first"), [({}, "playing"), ({"sets": ["base"]}, "playing"), ({"budget": 100}, "waiting")]
)
def test_under_a_budget_a_weak_hand_has_its_minute_before_it_meets_any_that_is_not(ivan, maria, terms, at_first):
    SeasonFactory(**terms)
    cards = [card.code for card in live_catalog().cards.values() if sum(card.values) == 20][:5]
    built = enter_queue(maria, mode="extended", hand=str(maria.player.hands.create(number=1, cards=cards).pk))
    wait(600)

    assert enter_queue(ivan, mode="extended")["status"] == at_first
    wait(30)
    sweep_queue()
    assert view(maria, built)["status"] == at_first
    wait(30)
    sweep_queue()
    assert view(maria, built)["status"] == "playing"


def test_two_weak_hands_meet_at_once(ivan, maria):
    assert [enter_queue(player, mode="extended")["status"] for player in (ivan, maria)] == ["waiting", "playing"]


NEW_PASSWORD = "another nine sectors"


def _reset(waiting, _other_device):
    link = f"{waiting.player.pk.hex}-{signer.make_token(waiting.player)}"
    return Client().post("/auth/password-reset/confirm", {"token": link, "password": NEW_PASSWORD})


def _revoke(waiting, other_device):
    (token,) = (token for token in waiting.everything("/me/tokens") if token["current"])
    return other_device.delete(f"/me/tokens/{token['id']}")


@pytest.mark.parametrize(
    "end_token",
    [
        lambda waiting, _other: waiting.post("/auth/logout"),
        _revoke,
        lambda _waiting, other: other.post("/me/password", {"password": PASSWORD, "new_password": NEW_PASSWORD}),
        _reset,
    ],
    ids=["logging out", "revoking", "a new password", "a reset"],
)
def test_a_ticket_ends_with_a_token(ivan, maria, end_token, django_capture_on_commit_callbacks):
    ticket, other_device = enter_queue(ivan), Client(ivan.player)

    with django_capture_on_commit_callbacks(execute=True):
        assert end_token(ivan, other_device).status < 300

    assert Match.objects.get(pk=ticket["id"]).status == "cancelled"
    assert enter_queue(maria)["status"] == "waiting"


def test_ending_no_token_keeps_the_ticket_and_logging_out_resigns_no_duel(
    ivan, maria, django_capture_on_commit_callbacks
):
    ticket = enter_queue(ivan)

    with django_capture_on_commit_callbacks(execute=True):
        assert ivan.post("/me/password", {"password": PASSWORD, "new_password": NEW_PASSWORD}).status == 204
    enter_queue(maria)
    with django_capture_on_commit_callbacks(execute=True):
        ivan.post("/auth/logout")

    assert view(maria, ticket)["status"] == "playing"


def _rematch(asker, accepter, seconds):
    ended = MatchFactory(host=asker.player, guest=accepter.player, turn_seconds=seconds, resigned_by=asker.player)
    asker.post(f"/matches/{ended.pk}/rematch").ok  # noqa: B018
    return lambda: accepter.post(f"/matches/{ended.pk}/rematch")


def _invite(host, guest, seconds):
    code = InviteFactory(host=host.player, turn_seconds=seconds).invite_code
    return lambda: guest.post("/matches/join", {"invite_code": code})


def _challenge(host, guest, seconds):
    sent = host.post("/challenges", {"username": guest.player.username, "turn_seconds": seconds}).ok
    return lambda: guest.post(f"/challenges/{sent['id']}/accept")


def _bot(player, _friend, seconds):
    return lambda: player.post("/matches", {"opponent": "bot", "level": "easy", "turn_seconds": seconds})


def _bot_rematch(player, friend, seconds):
    ended = resign(player, _bot(player, friend, seconds)().ok)
    return lambda: player.post(f"/matches/{ended['id']}/rematch")


# Each prepares a way for its first player into a match, and returns the step that starts it.
BY_OWN_STEP = {
    "a friend's invite": lambda player, friend, seconds: _invite(friend, player, seconds),
    "a friend's rematch": lambda player, friend, seconds: _rematch(friend, player, seconds),
    "a friend's challenge": lambda player, friend, seconds: _challenge(friend, player, seconds),
    "a bot": _bot,
    "a bot's rematch": _bot_rematch,
}
BY_A_FRIENDS_STEP = {"own invite": _invite, "own rematch": _rematch, "own challenge": _challenge}
WAYS = BY_OWN_STEP | BY_A_FRIENDS_STEP


@pytest.mark.parametrize(
    ("way", "seconds", "status"),
    [*((way, 600, "cancelled") for way in WAYS), ("own invite", 601, "waiting"), ("a bot", 601, "waiting")],
)
def test_a_match_with_short_turns_ends_the_ticket(ivan, maria, way, seconds, status):
    start = WAYS[way](ivan, maria, seconds)
    ticket = enter_queue(ivan)

    assert start().ok["status"] == "playing"
    assert view(ivan, ticket)["status"] == status


@pytest.mark.parametrize("way", BY_A_FRIENDS_STEP)
def test_an_offer_with_short_turns_waits_while_its_host_is_in_a_later_duel(ivan, maria, rich, way):
    accept = WAYS[way](ivan, maria, 60)
    duel = QueueDuelFactory(host=ivan.player, guest=rich.player, plies=2)
    own_ticket = enter_queue(maria)

    assert accept().code == "host_busy"
    assert view(maria, own_ticket)["status"] == "waiting"
    resign(ivan, duel)
    assert accept().ok["status"] == "playing"


@pytest.mark.parametrize("way", BY_OWN_STEP)
def test_a_player_who_has_been_paired_chooses_a_second_clock_only_after_moving(ivan, maria, rich, way):
    start = WAYS[way](ivan, maria, 60)
    duel = view(ivan, QueueDuelFactory(host=ivan.player, guest=rich.player))

    while not any(made["seat"] == 0 for made in duel["moves"]):
        refused = start()
        assert (refused.code, refused.body["match"]) == ("already_playing", duel["id"])
        duel = move([ivan, rich], duel)

    assert start().ok["status"] == "playing"


def test_of_two_open_invites_one_starts_but_a_host_may_invite_during_a_match(ivan, maria, rich):
    first, second = _invite(ivan, maria, 60), _invite(ivan, rich, 60)

    assert (first().code, second().code) == (200, "host_busy")
    assert start_match(ivan, rich, turn_seconds=60)["status"] == "playing"


@pytest.mark.parametrize("way", ["a friend's invite", "own invite"])
def test_a_pairing_and_an_invite_at_the_same_moment_make_one_match(committing, way):
    for _race in range(3):
        player, friend, rival = guests(3)
        start = WAYS[way](player, friend, 60)
        enter_queue(player)

        started, theirs = at_once(start, lambda: enter_queue(rival))  # noqa: B023

        assert started.code in (200, "already_playing", "host_busy")
        assert player.player.seats.filter(match__status="playing").count() == 1
        resign(rival, theirs)
