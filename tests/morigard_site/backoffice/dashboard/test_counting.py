"""The periodic task: what it does when days are missed, workers meet or the clock is wrong."""

import re
from datetime import date

from collection.core.clock import record_reading
from collection.core.due_work import claim
from morigard_site.backoffice.dashboard.actions import count_next_day, count_soon, start_counting
from morigard_site.backoffice.dashboard.models import DailyTotal, Dashboard
from morigard_site.backoffice.dashboard.tasks import keep_daily_totals
from tests.support.dashboard import count
from tests.support.database import at_once, is_write, statements
from tests.support.factories import BoosterFactory, MatchFactory, PlayerFactory


def active(owner):
    return [row[0] for row in reversed(owner.table("active-by-day").values())]


def test_a_site_that_was_off_for_a_week_finishes_its_last_day_and_goes_on(owner, clock):
    ada = PlayerFactory()
    record_reading(clock.now)
    count()
    PlayerFactory()
    clock.jump(days=7)
    record_reading(clock.now)
    BoosterFactory(player=ada)
    count()

    assert active(owner) == [2, 0, 0, 0, 0, 0, 0, 1]
    assert [held for (held,) in reversed(owner.table("coins-held").values())] == [600] * 7 + [500]


def test_a_clock_that_jumps_ahead_closes_no_day(owner, clock):
    ada = PlayerFactory()
    record_reading(clock.now)
    clock.jump(days=5)
    record_reading(clock.now)
    count()
    assert Dashboard.objects.get().first_open_day == date(2026, 3, 30)

    clock.jump(days=-4)
    record_reading(clock.now)
    BoosterFactory(player=ada)
    count()

    assert active(owner) == [1, 1]


def test_a_clock_that_is_put_back_opens_closed_days_again(owner, clock):
    ada = PlayerFactory()
    clock.jump(days=5)
    count()
    clock.jump(days=-4)
    BoosterFactory(player=ada)
    count()

    assert active(owner) == [1, 1]


def test_a_day_stays_open_for_what_commits_just_after_midnight_and_then_never_changes(owner, clock):
    ada = PlayerFactory()
    clock.jump(hours=12, seconds=1)
    count()
    clock.jump(seconds=-2)
    PlayerFactory()
    clock.jump(minutes=6)
    count()
    ada.is_staff = True
    ada.save()
    count()

    assert active(owner) == [2, 0]
    assert owner.table("coins-held") == {"2026-03-30": [600], "2026-03-31": [300]}


def test_the_task_rests_between_counts_unless_staff_ask(owner, clock):
    count()
    PlayerFactory()
    keep_daily_totals()
    assert active(owner) == []

    assert owner.post("/admin/figures/count?days=7").url == "/admin/?days=7"
    keep_daily_totals()
    assert active(owner) == [1]

    PlayerFactory()
    clock.jump(minutes=5)
    keep_daily_totals()
    assert active(owner) == [2]


def test_a_worker_whose_lease_ran_out_stores_nothing(owner, clock):
    PlayerFactory()
    start_counting()
    slow = Dashboard.objects.get()
    assert claim(Dashboard.objects.all(), slow, Dashboard.LEASE)
    count_soon()
    assert not keep_daily_totals()
    assert not DailyTotal.objects.exists()
    clock.jump(days=2)
    count()
    before = list(DailyTotal.objects.values()), Dashboard.objects.values().get()

    count_next_day(slow)

    assert (list(DailyTotal.objects.values()), Dashboard.objects.values().get()) == before


def test_workers_that_run_at_once_count_each_day_once(committing, owner, clock, caplog):
    for _day in range(4):
        PlayerFactory()
        clock.jump(days=1)

    at_once(count, count, count)
    count()

    assert active(owner) == [1, 1, 1, 1, 0]
    assert owner.table("coins-held")["2026-04-02"] == [1200]
    assert caplog.records == []


def test_filling_in_goes_a_day_at_a_time_and_says_how_far_it_is(owner, clock):
    PlayerFactory()
    clock.jump(days=3)
    assert "The count has not begun" in owner.read("/admin/")

    assert keep_daily_totals()

    assert "The count has reached March 31, 2026" in owner.read("/admin/")
    count()
    assert "The count has" not in owner.read("/admin/")


def test_a_day_is_read_before_the_lock_is_taken_and_its_totals_name_nobody(clock):
    match = MatchFactory(format="duel", finished=True)
    start_counting()

    with statements() as sent:
        keep_daily_totals()

    locked = sent[[number for number, sql in enumerate(sent) if is_write(sql)][1] - 1 :]
    assert {table for sql in locked for table in re.findall(r'(?:FROM|INTO|UPDATE) "([a-z]+)_', sql)} == {"dashboard"}
    stored = str(list(DailyTotal.objects.values()))
    for player in (seat.player for seat in match.seats.all()):
        assert not any(trace in stored for trace in (str(player.pk), player.pk.hex, player.username))
