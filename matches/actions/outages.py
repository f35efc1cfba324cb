"""An outage costs nobody a match, an invite or a place in the queue.

An outage is more than `MAX_PAUSE` with no sweep, or with no web process that can reach the database. Each of the two
keeps the time in a row of its own. A jump of the clock, in either direction, shows there as a gap too.
"""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Min, Value
from django.db.models.functions import Least
from django.utils import timezone

from collection.core.clock import MAX_PAUSE, record_reading
from collection.core.due_work import bring_due_rows_back
from collection.events.sending import Event, publish_on_commit

from ..models import Match, NamedLock, Seat, Status
from .lobby import INVITE_LIFE
from .queue import hold_tickets
from .rematch import offer_life

logger = logging.getLogger(__name__)

SWEEP, WEB = "time", "web"  # the names of the rows
WEB_SILENCE = timedelta(seconds=5)  # after this long, an outage has probably begun
BATCH = 500


@transaction.atomic
def record_sweep() -> None:
    """Record that the clocks' sweep is running. Locks its row and, after an outage, the queue and all timed matches."""
    lock = NamedLock.lock(SWEEP, _first_needed_at)
    now = timezone.now()
    record_reading(now)
    if lock.touched_at - now > MAX_PAUSE:
        bring_due_rows_back(lock.touched_at - now, but_for=Match)
    _touch(lock, now, "sweeps")


def record_web_process() -> None:
    """Record that a web process can reach the database. Call it on a thread that does nothing else.

    After an outage it locks as `record_sweep` does.
    """
    now = timezone.now()
    # One statement, so that a process that freezes here holds no lock against the others.
    if not NamedLock.objects.filter(name=WEB, touched_at__range=(now - MAX_PAUSE, now + MAX_PAUSE)).update(
        touched_at=now
    ):
        with transaction.atomic():
            _touch(NamedLock.lock(WEB), timezone.now(), "signs of life from a web process")


def served_until() -> datetime | None:
    """The time up to which the site is known to have been up. Only what fell due by then may be enforced.

    A later deadline may lie in the first seconds of an outage. None if the clock has gone back since.
    """
    now = timezone.now()
    signs = list(NamedLock.objects.filter(name__in=[SWEEP, WEB]).values_list("touched_at", flat=True))
    return None if any(sign > now + MAX_PAUSE for sign in signs) else min([now, *signs])


def web_is_silent() -> bool:
    return NamedLock.objects.filter(name=WEB, touched_at__lt=timezone.now() - WEB_SILENCE).exists()


def _first_needed_at() -> datetime:
    """If matches began before the first worker ever started, that time counts as an outage too."""
    oldest = Match.objects.filter(due_at__isnull=False).aggregate(at=Min("created_at"))["at"]
    return oldest or timezone.now()


def _touch(lock: NamedLock, now: datetime, signs: str) -> None:
    if abs(gap := now - lock.touched_at) > MAX_PAUSE:
        logger.info("The clock moved by %+d s between two %s, so turns start afresh", gap.total_seconds(), signs)
        _recover(max(gap, timedelta(0)))
    # The clock is read again, because restarting many turns can take long enough to look like another outage.
    lock.touched_at = timezone.now()
    lock.save()


def _recover(lost: timedelta) -> None:
    NamedLock.lock("queue")
    timed = Match.objects.filter(due_at__isnull=False).select_for_update(no_key=True).order_by("pk")
    turns, invites, bot_turns = [], [], []
    for pk, status, deadline, seconds, code in timed.values_list(
        "pk", "status", "deadline", "turn_seconds", "invite_code"
    ):
        if status == Status.WAITING:
            invites.append((pk, INVITE_LIFE if code else offer_life(seconds)))
        elif deadline:
            turns.append((pk, timedelta(seconds=seconds)))
        else:
            bot_turns.append((pk, timedelta(0)))
    for batch, deadline in _batches(turns):
        _restart_turns(batch, deadline)
    for batch, latest in _batches(invites):
        Match.objects.filter(pk__in=batch).update(due_at=Least(F("due_at") + lost, Value(latest)))
    for batch, now in _batches(bot_turns):
        Match.objects.filter(pk__in=batch, due_at__gt=now).update(due_at=now)
    hold_tickets()


def _batches(matches: Iterable[tuple[UUID, timedelta]]) -> Iterator[tuple[list[UUID], datetime]]:
    """Batches of the matches that are allowed the same time, each with the moment that it would end if begun now."""
    by_time = defaultdict(list)
    for match_id, allowed in matches:
        by_time[allowed].append(match_id)
    for allowed, ids in by_time.items():
        for start in range(0, len(ids), BATCH):
            yield ids[start : start + BATCH], timezone.now() + allowed


def _restart_turns(match_ids: list[UUID], deadline: datetime) -> None:
    Match.objects.filter(pk__in=match_ids).update(
        deadline=deadline, due_at=deadline, attempts=0, version=F("version") + 1
    )
    seats = Seat.objects.filter(match__in=match_ids, player__isnull=False)
    for player, match, version in seats.values_list("player", "match", "match__version"):
        publish_on_commit(Event([str(player)], str(match), version))
