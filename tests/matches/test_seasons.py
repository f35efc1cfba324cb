from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from matches.ladder.prizes import winners_of
from matches.ladder.repeats import monthly_dates
from matches.ladder.seasons import season_badges
from matches.models import Season, SeasonRating
from morigard_site.backoffice.bans import ban_player
from morigard_site.backoffice.erasure import erase_player
from morigard_site.backoffice.seasons.tasks import sweep_seasons
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.factories import (
    MatchFactory,
    PlayerFactory,
    QueuedMatchFactory,
    QueueDuelFactory,
    SeasonFactory,
    SeasonRatingFactory,
)
from tests.support.playing import enter_queue, resign
from tests.support.seasons import end_season, give_award

PODIUM = [
    {"first_place": 1, "coins": 500, "boosters": 3},
    {"first_place": 2, "coins": 201, "boosters": 1},
    {"first_place": 3, "coins": 100},
]


def beat(winner, loser=None, plies=2, **terms):
    loser = loser or PlayerFactory()
    return QueueDuelFactory(host=winner, guest=loser, plies=plies, resigned_by=loser, **terms)


def table(client, season, mode="basic"):
    rows = client.everything(f"/leaderboard?mode={mode}&limit=2" + (f"&season={season}" if season else ""))
    return [(row["rank"], row["player"]["username"], row["rating"]) for row in rows]


def shares(season):
    return [(award.place, award.coins, award.boosters) for award in winners_of(season)]


def test_with_no_season_there_is_only_the_lifetime_table(ivan, stranger):
    beat(ivan.player)

    assert stranger.get("/seasons").ok == {"results": [], "next": None}
    assert set(stranger.get("/leaderboard").ok["results"][0]) == {"rank", "player", "rating"}
    assert not SeasonRating.objects.exists()
    assert {stranger.get(f"/leaderboard?season={name}").code for name in ("current", 1, "9" * 30, "١")} == {"not_found"}


def test_anyone_can_list_the_seasons_in_their_language(stranger):
    now = timezone.now()
    running = SeasonFactory(prizes=PODIUM[:1], sets=["base"], budget=110)
    SeasonFactory(starts_at=now - timedelta(days=3), name_ru="")
    SeasonFactory(starts_at=now + timedelta(days=3), name_ru="Весна")
    SeasonFactory(starts_at=now - timedelta(days=6), confirmed_at=now)

    seasons = stranger.everything("/seasons?limit=3")

    assert [season["status"] for season in seasons] == ["announced", "running", "closing", "finished"]
    assert (seasons[1]["id"], seasons[1]["format"]) == (running.pk, {"sets": ["base"], "budget": 110})
    assert seasons[1]["prizes"] == [{**PODIUM[0], "last_place": 1, "mode": None, "set": "base"}]
    in_russian = stranger.get("/seasons", accept_language="ru").ok["results"]
    assert [season["name"] for season in in_russian[:3]] == ["Весна", "Зимний кубок", "Winter Cup"]


def test_each_season_starts_afresh_in_each_mode_and_its_table_stays(ivan, maria, stranger):
    first = SeasonFactory()
    beat(ivan.player, maria.player)
    after_one_duel = table(stranger, None)
    end_season(first)
    second = SeasonFactory()

    beat(maria.player, ivan.player)

    (_, _, won), (_, _, lost) = after_one_duel
    assert table(stranger, first.pk) == [(1, "Иван", won), (2, "maria", lost)]
    assert table(stranger, second.pk) == table(stranger, "current") == [(1, "maria", won), (2, "Иван", lost)]
    assert table(stranger, second.pk, "extended") == []
    assert [(rating.wins, rating.losses) for rating in ivan.player.ratings.all()] == [(1, 1)]


def test_a_duel_belongs_to_the_season_in_which_it_began_and_that_waits_for_it(ivan, maria, monkeypatch):
    clock = Clock(monkeypatch)
    first = SeasonFactory(starts_at=clock.now + timedelta(seconds=1), ends_at=clock.now + timedelta(seconds=2))
    second = SeasonFactory(starts_at=first.ends_at)
    before = QueueDuelFactory(host=(early := PlayerFactory()), plies=2)
    clock.jump(seconds=1)
    during = QueueDuelFactory(host=ivan.player, plies=2)
    QueuedMatchFactory(host=maria.player)
    clock.jump(seconds=1)
    enter_queue(Client(PlayerFactory()))
    sweep_seasons()
    assert Season.objects.get(pk=first.pk).status(clock.now) == "closing"

    resign(Client(early), before)
    resign(ivan, during)
    clock.jump(seconds=5)
    sweep_seasons()

    assert Season.objects.get(pk=first.pk).status(clock.now) == "finished"
    assert (first.ratings.count(), ivan.player.season_ratings.get().season) == (2, first)
    assert maria.player.seats.get().match.season == second


def test_only_different_opponents_in_counted_duels_of_the_mode_count_towards_a_prize(ivan, maria):
    beat(ivan.player)
    season = SeasonFactory(prizes=PODIUM[:1])
    beat(ivan.player, maria.player)
    beat(ivan.player, maria.player)
    beat(ivan.player, plies=1)
    beat(PlayerFactory(), ivan.player, plies=0)
    beat(ivan.player, PlayerFactory(guest=True))
    beat(ivan.player, mode="extended")
    MatchFactory(host=ivan.player, plies=2, resigned_by=ivan.player)
    for _ in range(3):
        beat(ivan.player)
    assert (ivan.player.season_ratings.get(mode="basic").opponents, winners_of(season)) == (4, [])

    beat(PlayerFactory(), ivan.player)

    assert [(award.player, award.mode) for award in winners_of(season)] == [(ivan.player, "basic")]
    assert faults() == []


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [
        ([1400, 1300, 1200, 1100], [(1, 500, 3), (2, 201, 1), (3, 100, 0)]),
        ([1400, 1400, 1200], [(1, 350, 2), (1, 350, 2), (3, 100, 0)]),  # 701 coins in two
        ([1400, 1400, 1400], [(1, 300, 1)] * 3),  # the fourth booster is 100 coins more
        ([1400, 1300, 1200, 1200, 1200, 1100], [(1, 500, 3), (2, 201, 1), *[(3, 33, 0)] * 3]),
        ([1400], [(1, 500, 3)]),
    ],
)
def test_ties_split_the_prizes_of_the_places_that_they_fill(game, ratings, expected):
    season = SeasonFactory(prizes=PODIUM)
    for points in ratings:
        SeasonRatingFactory(season=season, points=points)

    assert shares(season) == expected


def test_those_who_cannot_win_take_no_place(ivan, stranger):
    season = SeasonFactory(prizes=[{**PODIUM[0], "mode": "basic"}])
    SeasonRatingFactory(season=season, points=1500, opponents=4, player__username="newcomer")
    SeasonRatingFactory(season=season, points=1400, player__staff=True, player__username="clerk")
    ban_player(SeasonRatingFactory(season=season, points=1300).player, "Farming", staff=None, days=1)
    erase_player(SeasonRatingFactory(season=season, points=1200).player)
    for mode in ("basic", "extended"):
        SeasonRatingFactory(season=season, points=1100, player=ivan.player, mode=mode)

    assert [(award.player, award.mode, award.place) for award in winners_of(season)] == [(ivan.player, "basic", 1)]
    assert table(stranger, season.pk) == [(1, "newcomer", 1500), (2, "clerk", 1400), (3, "Иван", 1100)]


def test_a_confirmed_prize_shows_in_the_table_and_as_a_badge(ivan, stranger):
    season = SeasonFactory(prizes=PODIUM)
    beat(ivan.player)
    assert season_badges(ivan.player) == []

    give_award(season, ivan.player)

    rows = stranger.get(f"/leaderboard?season={season.pk}").ok["results"]
    assert [(row["opponents"], row["prize"]) for row in rows] == [
        (1, {"place": 1, "coins": 500, "boosters": 3}),
        (1, None),
    ]
    assert season_badges(ivan.player) == [{"season": season.pk, "name": "Winter Cup", "mode": "basic", "place": 1}]


def test_a_clock_that_jumps_ahead_and_back_does_not_finish_a_season(game, monkeypatch):
    clock = Clock(monkeypatch)
    season = SeasonFactory()
    clock.run()

    clock.jump(days=400)
    clock.run()
    sweep_seasons()
    clock.jump(days=-400)

    assert Season.objects.get(pk=season.pk).status(clock.now) == "running"


@pytest.mark.parametrize(("goes_back", "months"), [(True, [1, 2, 3]), (False, [1, 2, 5, 6])])
def test_repeats_pass_over_months_only_once_a_jump_of_the_clock_is_believed(game, monkeypatch, goes_back, months):
    monkeypatch.setattr("collection.core.clock.MAX_DOUBT", timedelta(seconds=10))
    clock = Clock(monkeypatch)
    clock.now = datetime(2030, 1, 1, tzinfo=UTC)
    SeasonFactory(ends_at=datetime(2030, 2, 1, tzinfo=UTC), repeats_monthly=True)

    def run(seconds=0, **jump):
        clock.jump(**jump)
        clock.run(seconds)
        for _ in range(3):
            sweep_seasons()

    run()
    run(days=130)
    run(15, days=-90 if goes_back else 0)

    assert [season.starts_at.month for season in Season.objects.order_by("starts_at")] == months


@pytest.mark.parametrize(
    ("start", "end", "expected"),
    [
        ("02-01 00:00", "03-01 00:00", ["03-01 00:00/04-01 00:00", "04-01 00:00/05-01 00:00"]),  # summer time begins
        ("02-01 00:00", "02-28 23:59", ["03-01 00:00/03-31 23:59", "04-01 00:00/04-30 23:59"]),
        ("01-31 12:00", "02-28 12:00", ["02-28 12:00/03-31 12:00", "03-31 12:00/04-30 12:00"]),
        ("01-28 12:00", "02-28 12:00", ["02-28 12:00/03-28 12:00", "03-28 12:00/04-28 12:00"]),
        ("01-29 12:00", "01-30 12:00", ["03-29 12:00/03-30 12:00", "04-29 12:00/04-30 12:00"]),
    ],
)
def test_monthly_dates_keep_to_the_local_calendar(settings, start, end, expected):
    settings.STAFF_TIME_ZONE = "Europe/Berlin"
    zone = ZoneInfo("Europe/Berlin")
    first = [datetime.fromisoformat(f"2030-{time}").replace(tzinfo=zone).astimezone(UTC) for time in (start, end)]

    later = islice(monthly_dates(*first), 2)

    assert ["/".join(f"{time.astimezone(zone):%m-%d %H:%M}" for time in dates) for dates in later] == expected
