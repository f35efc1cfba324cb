from celery import shared_task

from collection.core.due_work import periodic_task, process_due_rows
from matches.actions.seasons import advance_season
from matches.models import Season

from .actions import send_prizes


@shared_task
def advance(season_id: int) -> None:
    process_due_rows(Season.objects.filter(pk=season_id), _advance, Season.LEASE)


@periodic_task("errands", every=5)
def sweep_seasons() -> bool:
    return process_due_rows(Season.objects.all(), _advance, Season.LEASE)


def _advance(due: Season) -> None:
    season = advance_season(due.pk)
    if season and season.confirmed_at:
        send_prizes(season)
