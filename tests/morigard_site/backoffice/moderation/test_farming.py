from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from benchmarks.farming.trial import judge_season, store_season
from morigard_site.backoffice.bans import ban_player, unban_player
from morigard_site.backoffice.moderation import scanning
from morigard_site.backoffice.moderation.farming import flag_between, flags_for
from morigard_site.backoffice.moderation.models import Case
from tests.support.backoffice import Staff
from tests.support.database import statements
from tests.support.factories import PlayerFactory, QueueDuelFactory, SeasonFactory
from tests.support.moderation import beat, case_page, decide, open_case, scan


@pytest.fixture
def farmer(game):
    return PlayerFactory(username="farmer")


@pytest.fixture
def others(game):
    return PlayerFactory.create_batch(10)


def signs_of(player):
    flag = flag_between(player.pk, timezone.now() - timedelta(days=1), timezone.now())
    return flag and {sign: len(wins) for sign, wins in flag.signs.items()}


def test_most_wins_from_a_few_opponents_is_a_sign_unless_they_win_too(farmer, others):
    beat(farmer, others[:1], 7)
    assert signs_of(farmer) is None
    beat(farmer, others[:1])
    assert signs_of(farmer) == {"few_opponents": 8}
    beat(others[0], [farmer], 2)
    assert signs_of(farmer) is None


@pytest.mark.parametrize(("first", "ply", "is_sign"), [(0, 0, True), (0, 5, True), (0, 6, False), (1, 5, False)])
def test_most_wins_from_opponents_who_leave_before_a_third_card_is_a_sign(farmer, others, first, ply, is_sign):
    beat(farmer, others, first=first, ply=ply)

    assert signs_of(farmer) == ({"leavers": 10} if is_sign else None)


def test_a_few_opponents_who_lose_more_often_to_others_are_no_sign(farmer, others):
    beat(farmer, others[:1], 8)
    beat(others[1], others[:1], 9)

    assert signs_of(farmer) is None


def test_many_one_sided_opponents_are_a_sign_unless_they_are_ordinary_active_players(farmer, others):
    beat(farmer, others[:8], 3)
    assert signs_of(farmer) == {"feeders": 24}
    beat(others[9], others[:1], 30)
    assert signs_of(farmer) == {"feeders": 24}
    beat(others[0], others[9:], 30)
    assert signs_of(farmer) is None


def test_invites_are_not_judged_and_other_play_does_not_hide_a_farmed_rating(farmer, others):
    beat(farmer, others[:1], 9, opponent="invite", rated=False)
    assert signs_of(farmer) is None
    beat(farmer, others[:1], 9, mode="extended")
    beat(farmer, others[1:], 2)
    beat(farmer, others[1:], 2, mode="extended", rated=False)
    for other in others[1:]:
        beat(other, [farmer])
        beat(other, [farmer], mode="extended", rated=False)
    assert signs_of(farmer) == {"few_opponents": 9}


def test_real_duels_raise_a_flag_whose_evidence_staff_can_open(clock, farmer, maria, moderator):
    duels = [QueueDuelFactory(host=farmer, guest=maria.player, resigned_by=maria.player) for _ in range(8)]
    scan(clock)

    page = moderator.get(case_page(Case.objects.get(player=farmer)))

    [row] = page.context["flag"].opponents
    assert (row.player, row.wins, row.duels, row.left_early, row.other_duels) == (maria.player, 8, 8, 8, 0)
    assert sum(f"/matches/{duel.pk}/" in page.text for duel in duels) == 5


def test_a_dismissed_flag_returns_only_with_twice_as_many_new_wins(clock, farmer, others, moderator):
    beat(farmer, others[:1], 8)
    scan(clock)
    decide(moderator, open_case(farmer), "dismiss")

    beat(farmer, others[:1], 15)
    scan(clock)
    assert open_case(farmer) is None
    beat(farmer, others[:1])
    scan(clock)
    assert open_case(farmer).suspect_wins == 16


def test_a_banned_player_is_not_flagged_nor_judged_twice_for_the_same_duels(clock, farmer, others, moderator):
    beat(farmer, others[:1], 8)
    scan(clock)
    decide(moderator, open_case(farmer), "ban", reason="Farming", days=1)
    unban_player(farmer, staff=None)
    beat(farmer, others[:1])
    beat(others[1], others[2:3], 8)
    ban_player(others[1], "Rude", staff=None)

    scan(clock)

    assert not Case.objects.filter(closed_at=None).exists()


def test_the_search_goes_through_every_batch_and_then_reads_only_new_duels(clock, others, monkeypatch):
    monkeypatch.setattr(scanning, "MATCHES_AT_ONCE", 3)
    for winner, loser in zip(others[1:4], others[5:8], strict=True):
        clock.jump(seconds=1)
        beat(winner, [loser], 8)
    beat(others[4], others[:1], 8, ended_at=clock.now - timedelta(days=31))
    beat(others[4], others[:1])

    scan(clock)
    with statements() as idle:
        scan(clock)

    assert {case.player for case in Case.objects.all()} == set(others[1:4])
    assert len(idle) <= 6


def test_a_seasons_flags_are_fresh_and_of_its_own_duels(clock, farmer, others, moderator):
    season = SeasonFactory()
    beat(farmer, others[:1], 8, season=season)
    beat(others[1], others[:1], 8)
    scan(clock)
    decide(moderator, open_case(farmer), "dismiss")

    assert list(flags_for([farmer.pk, others[1].pk], season)) == [farmer.pk]


def test_a_simulated_season_flags_every_colluder_who_would_win_and_few_of_the_honest(game):
    simulation = store_season(seed=0)

    players = judge_season(simulation)["players"]

    assert Counter(each["kind"] for each in players) == {
        "honest": 176,
        "quiet hours": 24,
        "colluder": 6,
        "throwaway": 20,
    }
    winning = [each for each in players if each["kind"] == "colluder" and each["prize"]]
    assert len(winning) >= 3
    assert [each for each in winning if not each["flagged"]] == []
    assert sum(each["flagged"] for each in players if each["kind"] in ("honest", "quiet hours")) <= 4
    page = Staff().read(f"/admin/matches/season/{simulation.season.pk}/winners/")
    assert page.count('class="flag"') == sum(each["prize"] and each["flagged"] for each in players)
