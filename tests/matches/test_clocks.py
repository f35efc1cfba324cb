from datetime import datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from collection.wallet.models import Entry
from matches.models import Match, Move, NamedLock, Rating
from matches.tasks import sweep_clocks
from tests.support.audit import faults
from tests.support.database import at_once, without_triggers
from tests.support.factories import InviteFactory, MatchFactory, QueueDuelFactory
from tests.support.playing import first_legal_move, move, start_match, view


def let_pass(seconds):
    ago = timedelta(seconds=seconds)
    Match.objects.update(deadline=F("deadline") - ago, due_at=F("due_at") - ago)


def seconds_left(match):
    return (datetime.fromisoformat(match["deadline"]) - timezone.now()).total_seconds()


def test_a_turn_is_a_day_unless_the_creator_says_otherwise_and_each_move_restarts_it(ivan, maria):
    assert seconds_left(start_match(ivan, maria)) == pytest.approx(86400, abs=100)

    match = start_match(ivan, maria, turn_seconds=1000)
    let_pass(500)

    assert seconds_left(move([ivan, maria], match)) == pytest.approx(1000, abs=100)


def test_the_mover_loses_when_the_turn_runs_out_and_not_before(ivan, maria):
    match = view(maria, MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=1000))
    let_pass(900)
    sweep_clocks()
    assert view(ivan, match)["status"] == "playing"

    let_pass(101)
    sweep_clocks()

    ended = view(ivan, match)
    assert (ended["result"], ended["deadline"]) == ({"winner": 1 - match["turn"], "reason": "timeout"}, None)
    assert faults() == []


def test_a_late_move_stands_if_it_comes_before_the_sweep(ivan, maria):
    match = view(maria, MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=1000))
    let_pass(2000)

    move([ivan, maria], match)
    sweep_clocks()

    assert view(ivan, match)["status"] == "playing"


@pytest.mark.parametrize(("pause", "status"), [(5, "finished"), (16, "playing")])
def test_after_more_than_15_seconds_without_a_sweep_turns_start_afresh(ivan, maria, pause, status):
    sweep_clocks()
    match = view(maria, MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=1000))
    let_pass(1001)
    NamedLock.objects.update(touched_at=timezone.now() - timedelta(seconds=pause))

    sweep_clocks()
    sweep_clocks()

    after = view(ivan, match)
    assert (after["status"], after["version"]) == (status, match["version"] + 1)
    assert status == "finished" or seconds_left(after) == pytest.approx(1000, abs=100)


def test_the_wait_for_a_sites_first_sweep_is_an_outage_too(ivan, maria):
    match = MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=1000)
    let_pass(1001)
    Match.objects.update(created_at=F("created_at") - timedelta(seconds=1001))

    sweep_clocks()

    assert view(ivan, match)["status"] == "playing"
    assert seconds_left(view(ivan, match)) == pytest.approx(1000, abs=100)


def test_an_unanswered_invite_expires_after_a_day(ivan, maria):
    invite = InviteFactory(host=ivan.player, turn_seconds=2)
    let_pass(86_000)
    sweep_clocks()
    assert maria.get(f"/invites/{invite.invite_code}").status == 200

    let_pass(401)
    sweep_clocks()

    assert view(ivan, invite)["status"] == "cancelled"
    assert maria.post("/matches/join", {"invite_code": invite.invite_code}).code == "not_found"


def test_a_match_that_keeps_failing_backs_off_and_blocks_no_other(ivan, maria):
    broken = MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=10, plies=1)
    sound = MatchFactory(host=ivan.player, guest=maria.player, turn_seconds=20)
    with without_triggers():
        Move.objects.update(card="no_such_card")

    waits = []
    for _ in range(4):
        let_pass(100)
        sweep_clocks()
        waits.append(Match.objects.get(pk=broken.pk).due_at - timezone.now())

    assert view(ivan, sound)["status"] == "finished"
    assert Match.objects.get(pk=broken.pk).attempts == 4
    assert waits[3] > 2 * waits[0]


@pytest.mark.parametrize("attempt", range(4))
def test_the_last_move_racing_the_clock_and_a_resignation_settles_the_duel_once(committing, ivan, maria, attempt):
    seated = [ivan, maria]
    match = view(ivan, QueueDuelFactory(host=ivan.player, guest=maria.player, plies=17))
    mover, other = seated[match["turn"]], seated[1 - match["turn"]]
    last_move = first_legal_move(view(mover, match))
    let_pass(61)
    racers = [
        lambda: mover.post(f"/matches/{match['id']}/moves", last_move).code,
        lambda: other.post(f"/matches/{match['id']}/resign").code,
        sweep_clocks,
        sweep_clocks,
    ]

    answers = at_once(*racers[attempt:], *racers[:attempt])

    ended = view(ivan, match)
    reason = ended["result"]["reason"]
    assert answers.count(200) == (reason != "timeout")
    assert ended["version"] == match["version"] + 1
    assert [rating.wins + rating.draws + rating.losses for rating in Rating.objects.all()] == [1, 1]
    assert Entry.objects.filter(reason="match").count() == (2 if reason == "board" else 1)
    assert faults() == []
