"""An outage costs nobody a match, an invite or a place in the queue.

An outage is more than `MAX_PAUSE` with no sweep, or with no web process that can reach the database. Each of the two
keeps the time in a row of its own. A jump of the clock, in either direction, shows there as a gap too.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DurationField, ExpressionWrapper, F, IntegerField, Min, QuerySet, Value
from django.db.models.functions import Cast, Least
from django.utils import timezone

from collection.core.clock import MAX_PAUSE, record_reading
from collection.core.due_work import bring_due_rows_back
from collection.events.sending import Event, Topic, publish_on_commit

from ..models import Match, NamedLock, Seat, Status
from .lobby import INVITE_LIFE
from .queue import hold_tickets
from .rematch import offer_life

logger = logging.getLogger(__name__)

SWEEP, WEB = "time", "web"  # the names of the rows
WEB_SILENCE = timedelta(seconds=5)  # after this long, an outage has probably begun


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
    """Give offers back the time that was lost, start every turn afresh, and hold the tickets.

    Memory must not grow with the number of matches, so the database does the work.
    """
    NamedLock.lock("queue")
    timed = Match.objects.filter(due_at__isnull=False)
    # An update would lock the rows in any order, and could deadlock with a rematch.
    for _locked in timed.select_for_update(no_key=True).order_by("pk").values_list("pk").iterator():
        pass
    waiting, running = timed.filter(status=Status.WAITING), timed.exclude(status=Status.WAITING)
    _extend(waiting.exclude(invite_code=None), lost, INVITE_LIFE)
    offers = waiting.filter(invite_code=None)  # challenges and rematches
    for seconds in offers.values_list("turn_seconds", flat=True).distinct():
        _extend(offers.filter(turn_seconds=seconds), lost, offer_life(seconds))
    now = timezone.now()
    # Without the cast, Django refuses to multiply a duration on SQLite.
    turn = ExpressionWrapper(Cast("turn_seconds", IntegerField()) * timedelta(seconds=1), DurationField())
    deadline = Value(now) + turn
    running.exclude(deadline=None).update(deadline=deadline, due_at=deadline, attempts=0, version=F("version") + 1)
    running.filter(deadline=None, due_at__gt=now).update(due_at=now)  # a bot is to move
    hold_tickets()
    transaction.on_commit(_publish_new_deadlines)


def _extend(offers: QuerySet[Match], lost: timedelta, life: timedelta) -> None:
    offers.update(due_at=Least(F("due_at") + lost, Value(timezone.now() + life)))


def _publish_new_deadlines() -> None:
    seats = Seat.objects.filter(match__due_at__isnull=False, match__deadline__isnull=False, player__isnull=False)
    for player, match, version in seats.values_list("player", "match", "match__version").iterator():
        publish_on_commit(Event([str(player)], Topic.MATCH, str(match), version))
