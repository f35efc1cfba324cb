from datetime import datetime, timedelta

import pytest

from matches.models import Match, Ticket
from matches.tasks import sweep_quick_bots
from tests.support.audit import faults
from tests.support.bots import bots_turn
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.factories import InviteFactory, MatchFactory, RatingFactory
from tests.support.playing import enter_queue, view


@pytest.fixture
def clock(game, monkeypatch):
    clock = Clock(monkeypatch)
    clock.run()
    return clock


def time_left(clock, client, match):
    return datetime.fromisoformat(view(client, match)["deadline"]) - clock.now


@pytest.mark.parametrize("turn_seconds", [3, 60], ids=["in its first 15 s", "later"])
def test_a_deadline_that_falls_while_no_web_process_runs_costs_no_match(clock, ivan, maria, turn_seconds):
    match = MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=turn_seconds)

    clock.run(65, web=False)
    clock.run()

    assert time_left(clock, ivan, match) == timedelta(seconds=turn_seconds)
    clock.run(65)
    assert view(ivan, match)["result"]["reason"] == "timeout"


def test_a_shorter_silence_moves_no_deadline(clock, ivan, maria):
    late, in_time = (MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=turn) for turn in (3, 60))

    clock.run(15, web=False)
    clock.run()

    assert view(ivan, late)["result"]["reason"] == "timeout"
    assert time_left(clock, ivan, in_time) == timedelta(seconds=45)


@pytest.mark.parametrize("second_returns", [True, False])
def test_tickets_outlast_an_outage_and_pair_only_once_both_owners_are_back(clock, second_returns):
    first, second = (Client(RatingFactory(points=points).player) for points in (1000, 1900))
    tickets = [enter_queue(first), enter_queue(second)]

    clock.run(65, web=False)
    clock.run(5)
    view(first, tickets[0])
    clock.run(5)
    assert Ticket.objects.count() == 2

    if second_returns:
        view(second, tickets[1])
    clock.run(30)

    assert (Match.objects.filter(status="playing").count(), Ticket.objects.count()) == (second_returns, 0)
    assert faults() == []


@pytest.mark.parametrize("days", [1, 91, -2])
def test_turns_invites_and_tickets_survive_a_jump_of_the_clock_and_then_end_on_time(clock, ivan, maria, days):
    match = MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=60)
    invite, ticket = InviteFactory(host=ivan.player), enter_queue(maria)

    for jump in (days, -days):
        clock.jump(days=jump)
        clock.run(web=False)  # the sweep may be the first to read the new time
        clock.run(5)

    assert time_left(clock, ivan, match) == timedelta(seconds=55)
    assert timedelta(hours=23) < Match.objects.get(pk=invite.pk).due_at - clock.now <= timedelta(days=1)
    assert Ticket.objects.count() == 1
    clock.run(55)
    assert (view(ivan, match)["status"], view(maria, ticket)["status"]) == ("finished", "cancelled")


def test_a_bots_turn_that_began_while_the_clock_was_ahead_is_played(clock, ivan):
    clock.jump(days=1)
    clock.run()
    match = bots_turn(ivan, level="easy")

    clock.jump(days=-1)
    clock.run()
    sweep_quick_bots()

    assert view(ivan, match)["ply"] == match["ply"] + 1
