"""Turn deadlines. Only the sweep enforces them, so a late move that arrives before the sweep still counts."""

from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from uuid import UUID

from django.db import transaction
from django.db.models import F, Min
from django.utils import timezone

from collection.events.sending import Event, publish_on_commit

from ..models import Ending, Match, NamedLock, Seat, Status
from ..state import lock_matches
from .settlement import cancel_match, finish_match

MAX_PAUSE = timedelta(seconds=15)
BATCH = 500


@transaction.atomic
def record_sweep() -> datetime:
    """Record that the sweep is running, and return the time to compare deadlines with.

    After an outage, every running turn is first restarted. Locks the row "time", then those matches.
    """
    lock = NamedLock.lock("time", _first_needed_at)
    now = timezone.now()
    if now - lock.touched_at > MAX_PAUSE:
        _restart_turns()
    # The clock is read again, because restarting many turns can take long enough to look like another outage.
    lock.touched_at = timezone.now()
    lock.save()
    return now


def _first_needed_at() -> datetime:
    """If matches began before the first worker ever started, that time counts as an outage too."""
    oldest = Match.objects.filter(due_at__isnull=False).aggregate(at=Min("created_at"))["at"]
    return oldest or timezone.now()


def _restart_turns() -> None:
    on_the_clock = Match.objects.filter(due_at__isnull=False, deadline__isnull=False)
    locked = list(on_the_clock.select_for_update(no_key=True).order_by("pk").values_list("pk", "turn_seconds"))
    now = timezone.now()
    for seconds, group in groupby(sorted(locked, key=itemgetter(1)), itemgetter(1)):
        deadline, ids = now + timedelta(seconds=seconds), [match_id for match_id, _seconds in group]
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            Match.objects.filter(pk__in=batch).update(
                deadline=deadline, due_at=deadline, attempts=0, version=F("version") + 1
            )
            seats = Seat.objects.filter(match__in=batch, player__isnull=False)
            for player, match, version in seats.values_list("player", "match", "match__version"):
                publish_on_commit(Event([str(player)], str(match), version))


@transaction.atomic
def enforce_deadline(match_id: UUID, now: datetime) -> None:
    """Cancel a due match that is still waiting, or end it if the mover's time has run out. Locks the match."""
    (state,) = lock_matches(match_id)
    match = state.match
    if match.status == Status.WAITING:
        cancel_match(state)
    elif state.series and match.deadline and match.deadline <= now:
        finish_match(state, 1 - state.series.game.turn, Ending.TIMEOUT)
