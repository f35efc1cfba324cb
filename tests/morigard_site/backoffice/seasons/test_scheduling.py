from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from collection.core.staff_log.models import StaffAction
from matches.models import Season
from morigard_site.backoffice.seasons.tasks import sweep_seasons
from tests.support.backoffice import Staff, question_on, say_yes
from tests.support.clock import Clock
from tests.support.database import at_once
from tests.support.factories import SeasonFactory
from tests.support.seasons import SEASONS, errors_on, fill_season, page_for, save_season, send_season

JANUARY = {"name_en": "Cup", "starts_at": "2030-01-01 00:00", "ends_at": "2030-02-01 00:00"}
GOLD = {"first_place": 1, "coins": 500, "boosters": 2}


@pytest.fixture
def clock(monkeypatch):
    clock = Clock(monkeypatch)
    clock.now = datetime(2029, 12, 20, tzinfo=UTC)
    return clock


@pytest.fixture
def owner(game, clock):
    return Staff()


def organiser(*more):
    rights = ["view_season", "add_season", "change_season", "delete_season", *more]
    Group.objects.create(name="Organisers").permissions.set(Permission.objects.filter(codename__in=rights))
    return Staff("Organisers")


def logged():
    return [(line.label, line.old, line.new) for line in StaffAction.objects.latest("pk").lines()]


def test_a_season_is_scheduled_in_the_sites_zone_after_a_question_and_logged(owner, settings):
    settings.STAFF_TIME_ZONE = "Europe/Moscow"
    prizes = [GOLD, {"first_place": 2, "last_place": 10, "coins": 100, "mode": "extended"}]

    page = send_season(owner, **JANUARY, name_ru="Кубок", prizes=prizes, sets=["base"], budget=110)

    assert question_on(page)[:4] == [
        "Announce the season?",
        "Dates: 1 January 2030, 00:00 – 1 February 2030, 00:00.",
        "Sets allowed: Base set. Budget: 110.",
        "Prize places in both modes together: 11. They get 1,900 coins + 4 boosters in all.",
    ]
    assert not Season.objects.exists()
    say_yes(page)
    say_yes(page)  # the answer was lost
    season = Season.objects.get()
    assert season.starts_at == datetime(2029, 12, 31, 21, tzinfo=UTC)
    assert (season.sets, season.budget, season.booster_value) == (["base"], 110, 100)
    assert ("Prizes", None, "1: 500 coins + 2 boosters, 2–10 (extended): 100 coins") in logged()


@pytest.mark.parametrize(
    ("values", "error"),
    [
        ({"name_en": " "}, "Give a name in at least one language."),
        ({"ends_at": "2029-12-25 00:00"}, "A season must end after it starts."),
        ({"ends_at": "2029-12-01 00:00"}, "This time has passed."),
        ({"ends_at": "2300-02-01 00:00"}, "Check the year."),
        ({"ends_at": "2030-03-01 00:01"}, "Seasons cannot overlap, and “Winter Cup” has the dates 1 March 2030"),
        ({"ends_at": "2030-02-02 00:00", "repeats_monthly": "on"}, "must end within a month"),
        ({"prizes": [{**GOLD, "last_place": 3}, {"first_place": 3, "mode": "basic"}]}, "Place 3 is in two rows."),
        ({"prizes": [{"first_place": 3, "last_place": 2}]}, "The last place cannot come before the first."),
        ({"prizes": [{"coins": 5}]}, "This field is required."),
        ({"prizes": [{**GOLD, "boosters": 13}]}, "This set has no more boosters than 12."),
    ],
)
def test_a_faulty_season_is_refused_with_the_cause(owner, values, error):
    SeasonFactory(starts_at=datetime(2030, 3, 1, tzinfo=UTC))

    (shown,) = errors_on(send_season(owner, **JANUARY | values))

    assert error in shown
    assert Season.objects.count() == 1


def test_of_two_overlapping_seasons_saved_at_once_one_is_refused(committing, owner):
    pages = [send_season(staff, **JANUARY) for staff in (owner, Staff())]

    answers = at_once(*[lambda page=page: say_yes(page) for page in pages])

    assert Season.objects.count() == 1
    assert sorted("cannot overlap" in answer.text for answer in answers) == [False, True]


def test_a_running_season_keeps_its_start_and_format_and_can_be_ended(owner, clock):
    season = save_season(owner, **JANUARY | {"starts_at": ""}, budget=110)
    began = clock.now
    clock.jump(days=1)

    season = save_season(owner, season, starts_at="2029-12-25 00:00", budget=90, ends_at="2029-12-01 00:00")

    assert (season.starts_at, season.ends_at, season.budget) == (began, clock.now, 110)
    assert owner.post(f"{SEASONS}{season.pk}/delete/", {"post": "yes"}).status_code == 403
    send_season(owner, season, name_en="Short Cup", ends_at="2030-01-01 00:00", prizes=[GOLD])
    season.refresh_from_db()
    assert (season.name_en, season.ends_at, season.prizes.count()) == ("Short Cup", clock.now, 0)


def test_a_page_that_is_older_than_a_change_or_the_start_is_refused_once(owner, clock):
    season = save_season(owner, **JANUARY)
    stale = fill_season(owner, season, budget=90)
    send_season(Staff(), season, name_en="Bowl")
    assert "been changed since" in errors_on(owner.post(page_for(season), stale))[0]

    stale = fill_season(owner, season, budget=90)
    clock.jump(days=12)
    assert "The season has begun" in errors_on(owner.post(page_for(season), stale))[0]


def test_prizes_and_their_repeats_need_the_right_to_grant_coins(owner):
    staff = organiser()
    assert not save_season(staff, **JANUARY, prizes=[GOLD], booster_value=9999).prizes.exists()
    season = save_season(owner, Season.objects.get(), prizes=[GOLD])

    season = save_season(staff, season, budget=90, repeats_monthly="on", prizes=[{**GOLD, "coins": 9999}])

    assert (season.budget, season.repeats_monthly, season.booster_value) == (90, False, 100)
    assert season.prizes.get().coins == 500
    support = Staff("Support")
    assert "every set" in support.read(page_for(season))
    assert support.post(page_for(season), {}).status_code == 403


def test_once_it_has_begun_only_a_superuser_lowers_a_prize(owner):
    staff, season = organiser("grant_coins"), SeasonFactory(prizes=[GOLD])

    for change in ({"coins": 499}, {"DELETE": "on"}, {"mode": "basic"}):
        assert "only a superuser" in errors_on(send_season(staff, season, prizes=[change]))[0]
    assert save_season(staff, season, prizes=[{"coins": 600}]).prizes.get().coins == 600
    assert logged() == [("Prizes", "1: 500 coins + 2 boosters", "1: 600 coins + 2 boosters")]
    assert save_season(owner, season, prizes=[{"coins": 60}]).prizes.get().coins == 60


def test_a_monthly_season_announces_the_next_as_it_starts_until_that_is_deleted(owner, clock):
    first = save_season(owner, **JANUARY, repeats_monthly="on", prizes=[GOLD], budget=110)
    sweep_seasons()
    assert Season.objects.count() == 1

    clock.now = first.starts_at
    sweep_seasons()
    sweep_seasons()

    second = Season.objects.exclude(pk=first.pk).get()
    assert (second.name, second.starts_at, second.budget) == ("Cup, February 2030", first.ends_at, 110)
    assert [(prize.coins, prize.boosters) for prize in second.prizes.all()] == [(500, 2)]
    assert page_for(second) in owner.read(page_for(first))
    owner.post(f"{SEASONS}{second.pk}/delete/", {"post": "yes"})
    clock.now = first.ends_at
    sweep_seasons()
    assert [(season.name, season.status(clock.now)) for season in Season.objects.all()] == [
        ("Cup, January 2030", "finished")
    ]


def test_repeats_pass_over_a_long_stop_and_a_month_that_is_taken(game, clock):
    start = datetime(2030, 1, 1, tzinfo=UTC)
    SeasonFactory(name_en="Cup", starts_at=start, ends_at=start + timedelta(days=31), repeats_monthly=True)
    SeasonFactory(name_en="Festival", starts_at=datetime(2030, 6, 10, tzinfo=UTC))

    clock.now = datetime(2030, 5, 15, tzinfo=UTC)
    for _ in range(3):
        sweep_seasons()

    assert [(season.name, season.status(timezone.now())) for season in Season.objects.order_by("starts_at")] == [
        ("Cup, January 2030", "finished"),
        ("Cup, May 2030", "running"),
        ("Festival", "announced"),
        ("Cup, July 2030", "announced"),
    ]
