"""What the benchmarks of growth need done inside a site."""

import time

from django.conf import settings
from django.db import connection
from django.test import Client

from collection.accounts.models import Player
from matches.ladder.records import leaderboard
from matches.models import Mode
from matches.tasks import warm_up_hard_bots, warm_up_quick_bots
from morigard_site.backoffice.dashboard.models import Dashboard
from morigard_site.backoffice.dashboard.tasks import keep_daily_totals
from morigard_site.runtime.jobs import QUEUES, periodic_tasks_of

PASSES = 40


def sign_in_staff() -> str:
    """A superuser's cookie."""
    browser = Client()
    browser.force_login(Player.objects.create_superuser("benchmark"))
    return f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"


def leaderboard_cursor(rows_before: int) -> str:
    rating = leaderboard(Mode.BASIC)[rows_before]
    return f"{rating.points}_{rating.pk}"


def database_bytes() -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def fill_in_dashboard() -> None:
    """Count every day since the first player arrived, as after an upgrade."""
    Dashboard.objects.all().delete()
    while keep_daily_totals():
        pass
    assert Dashboard.objects.get().counted_at


def time_sweeps() -> list[float]:
    """Of all periodic tasks but those that only start a process. Every player has a match on the clock."""
    tasks = [
        periodic_task.work
        for queue in QUEUES
        for periodic_task in periodic_tasks_of(queue)
        if periodic_task.work not in (warm_up_quick_bots, warm_up_hard_bots)
    ]
    seconds = []
    for _ in range(PASSES + 1):
        began = time.perf_counter()
        for work in tasks:
            work()
        seconds.append(time.perf_counter() - began)
    return seconds[1:]
