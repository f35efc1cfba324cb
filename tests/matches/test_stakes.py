"""What a duel from the queue counts for, and how the audit judges it."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from collection.wallet.actions import set_economy
from matches.actions.clocks import enforce_deadline
from matches.audit import audit_ratings, audit_rewards
from matches.ladder.ranks import save_ratings
from matches.ladder_audit import audit_pair_limit, audit_rating_counts, audit_stakes
from matches.models import Match, Rating, Seat
from matches.models.stakes import CREDITED, RULES
from tests.support.backoffice import Staff
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.factories import MatchFactory, PlayerFactory, QueueDuelFactory, RatingFactory
from tests.support.playing import enter_queue, resign, view

AUDITS = [audit_stakes, audit_pair_limit, audit_ratings, audit_rating_counts, audit_rewards]


def faults():
    return [fault for audit in AUDITS for fault in audit()]


def duel(host, guest, **how):
    return QueueDuelFactory(host=host.player, guest=guest.player, **how)


def won_by(winner, loser, plies=6, **how):
    return duel(winner, loser, plies=plies, resigned_by=loser.player, **how)


def leave(match, seated, how):
    """The player whose turn it is leaves. Returns the winner and that player."""
    turn = view(seated[0], match)["turn"]
    if how == "resignation":
        resign(seated[turn], match)
    else:
        enforce_deadline(match.pk, match.deadline)
    return seated[1 - turn], seated[turn]


def brought(client, match):
    """The coins, the sign of the change of rating, and the reasons for having none."""
    seen = view(client, match)
    coins, before, after = seen["reward"].values()
    return coins, before and (after > before) - (after < before), seen["unrated_reason"], seen["unpaid_reason"]


@pytest.mark.parametrize("how", ["resignation", "timeout"])
@pytest.mark.parametrize(
    ("plies", "to_winner"),
    [
        (0, (0, 0, "walkover", "too_short")),
        (1, (0, 0, "walkover", "too_short")),
        (2, (0, 1, None, "too_short")),
        (5, (0, 1, None, "too_short")),
        (6, (25, 1, None, None)),
        (17, (25, 1, None, None)),
    ],
)
def test_the_leaver_loses_rating_and_the_winner_gains_by_how_far_the_duel_went(ivan, maria, how, plies, to_winner):
    match = duel(ivan, maria, plies=plies)

    winner, leaver = leave(match, [ivan, maria], how)

    assert brought(winner, match) == to_winner
    assert brought(leaver, match) == (0, -1, None, "left")
    assert (winner.balance, leaver.balance) == (300 + to_winner[0], 300)
    assert Seat.objects.filter(CREDITED).count() == (2 if plies >= 2 else 0)
    assert faults() == []


def test_two_who_resign_to_each_other_at_once_only_sink(ivan, maria):
    for winner, loser in [(ivan, maria), (maria, ivan)] * 3:
        assert won_by(winner, loser, plies=0).rated

    standings = [client.get("/me/record").ok["modes"]["basic"] for client in (ivan, maria)]

    assert [(each["wins"], each["losses"], each["rating"] < 900) for each in standings] == [(0, 3, True)] * 2
    assert ivan.balance == maria.balance == 300


def test_a_walkover_does_not_put_its_winner_on_the_leaderboard(ivan, maria):
    won_by(ivan, maria, plies=1)

    assert [row["player"]["username"] for row in ivan.everything("/leaderboard")] == ["maria"]
    assert ivan.get("/me/record").ok["modes"]["basic"]["rank"] is None


def test_dodging_a_far_stronger_player_still_costs_a_point(ivan, maria):
    RatingFactory(player=maria.player, points=5000)

    assert view(ivan, won_by(maria, ivan, plies=0))["reward"]["rating_after"] == 999


def test_only_a_pairs_first_three_duels_of_a_utc_day_count_in_whatever_mode_and_seat(ivan, maria, rich, monkeypatch):
    clock = Clock(monkeypatch)
    clock.now = clock.now.replace(hour=23, minute=58) + timedelta(days=1)
    won_by(ivan, maria, plies=1)  # this brought the winner nothing, and so is not one of the three
    counted = [won_by(ivan, maria), won_by(maria, ivan, plies=2), won_by(ivan, maria, mode="extended")]
    ratings = list(Rating.objects.values())

    fourth = duel(maria, ivan, plies=6)
    at_the_start = view(ivan, fourth)
    clock.jump(minutes=3)  # it belongs to the day in which it began
    resign(maria, fourth)

    assert [match.rated for match in counted] == [True] * 3
    assert [at_the_start[key] for key in ("rated", "unrated_reason", "unpaid_reason")] == [False, *["pair_limit"] * 2]
    assert brought(ivan, fourth) == (0, None, "pair_limit", "pair_limit")
    assert (list(Rating.objects.values()), ivan.balance) == (ratings, 350)
    assert [brought(ivan, won_by(ivan, maria))[0] for _ in range(4)] == [25, 25, 25, 0]
    assert brought(ivan, won_by(ivan, rich)) == (25, 1, None, None)
    assert faults() == []


def test_a_guest_is_told_from_the_ticket_on_and_is_paid_for_three_duels_too(ivan):
    guest = Client(PlayerFactory(guest=True))
    assert enter_queue(guest)["unrated_reason"] == "guest"
    won_by(guest, ivan, plies=5)  # neither rated nor paid

    results = [brought(guest, won_by(guest, ivan)) for _ in range(4)]

    assert results == [(25, None, "guest", None)] * 3 + [(0, None, "pair_limit", "pair_limit")]
    assert faults() == []


def test_a_duel_says_from_its_start_that_the_days_coins_are_earned_and_pays_if_a_new_day_begins(
    ivan, maria, monkeypatch
):
    clock = Clock(monkeypatch)
    set_economy(daily_reward_cap=25)
    won_by(ivan, maria)
    assert brought(ivan, won_by(ivan, maria)) == (0, 1, None, "daily_cap")

    late = duel(ivan, maria, plies=6)
    assert [view(client, late)["unpaid_reason"] for client in (ivan, maria)] == ["daily_cap", None]
    clock.jump(days=1)
    resign(maria, late)

    assert brought(ivan, late) == (25, 1, None, None)


def test_an_invite_says_that_it_is_friendly_and_an_onlooker_is_told_nothing(ivan, maria, stranger):
    friendly = MatchFactory(host=ivan.player, guest=maria.player, resigned_by=maria.player)
    code = ivan.post(f"/matches/{friendly.pk}/share").ok["code"]

    assert brought(ivan, friendly) == (0, None, "friendly", "friendly")
    assert stranger.get(f"/replays/{code}").ok["unpaid_reason"] is None


def begun_under_1_0_0(ivan, maria, plies):
    match = duel(ivan, maria, plies=plies)
    Match.objects.filter(pk=match.pk).update(rules=None, over_pair_limit=None, started_at=None, rated=True)
    return match


def test_a_duel_that_began_under_1_0_0_ends_and_is_audited_by_its_rules(ivan, maria):
    for plies in (0, 0, 0, 17):
        match = begun_under_1_0_0(ivan, maria, plies)
        assert faults() == []
        resign(maria, match)
        assert brought(ivan, match) == (0, 1, None, "too_short")

    assert not won_by(ivan, maria).rated  # those were the pair's duels for today
    assert faults() == []

    Match.objects.filter(rules=None).update(rules=RULES, over_pair_limit=False)
    assert any("by winning a walkover" in fault for fault in faults())


def _gain_by_walkover():
    save_ratings([Rating(player=Seat.objects.get(match__ply=0, outcome="win").player, mode="extended", wins=1)])


@pytest.mark.parametrize(
    ("corrupt", "complaint"),
    [
        (lambda: Match.objects.update(rules=None), "was paid, though"),
        (lambda: Seat.objects.filter(match__ply=0, outcome="win").update(coins=25), "was paid, though"),
        (lambda: Seat.objects.filter(match__over_pair_limit=True, outcome="win").update(coins=25), "was paid, though"),
        (lambda: Match.objects.update(rated=True), "is rated, though"),
        (lambda: Seat.objects.update(rating_after=1000), "notes a rating"),
        (lambda: Seat.objects.update(rating_after=F("rating_before")), "lost no rating"),
        (lambda: Match.objects.update(over_pair_limit=False), "within its pair's limit, after 3 duels"),
        (lambda: Match.objects.filter(rated=False).update(started_at=timezone.now() + timedelta(days=1)), "after 0"),
        (_gain_by_walkover, "do not count the rated duels"),
    ],
)
def test_the_audit_notices_a_duel_that_broke_todays_rules(ivan, maria, monkeypatch, corrupt, complaint):
    Clock(monkeypatch)
    for plies in (0, 6, 2, 2, 6):
        won_by(ivan, maria, plies)

    corrupt()

    assert any(complaint in fault for fault in faults())


def test_support_is_told_why_a_duel_brought_a_player_nothing(ivan, maria):
    match = won_by(ivan, maria, plies=0)

    page = Staff("Support").read(reverse("admin:support_match_page", args=[ivan.player.pk, match.pk]))

    assert "<dt>Rating unchanged</dt><dd>Left before both had moved</dd>" in page
    assert "<dt>No coins</dt><dd>Ended too early</dd>" in page
