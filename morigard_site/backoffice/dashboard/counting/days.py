"""UTC days, and the players and matches that count in them."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from collection.accounts.models import Player
from matches.models import Match, Opponent, Seat, Status

ONE_DAY = dt.timedelta(days=1)


class Day(NamedTuple):
    date: dt.date

    @property
    def start(self) -> dt.datetime:
        return dt.datetime.combine(self.date, dt.time(), dt.UTC)

    @property
    def end(self) -> dt.datetime:
        return self.start + ONE_DAY

    def has(self, field: str) -> Q:
        return between(field, self.start, self.end)


def between(field: str, start: dt.datetime, end: dt.datetime) -> Q:
    return Q(**{f"{field}__gte": start, f"{field}__lt": end})


def days_between(first: dt.date, last: dt.date) -> list[dt.date]:
    return [first + number * ONE_DAY for number in range((last - first).days + 1)]


def week_of(day: dt.date) -> dt.date:
    return day - day.weekday() * ONE_DAY


def month_of(day: dt.date) -> dt.date:
    return day.replace(day=1)


def players() -> QuerySet[Player]:
    """Erased players are among them. Their rows stay, so an erasure changes no count of the past."""
    return Player.objects.filter(is_staff=False)


def staff() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=True)


def has_staff(match_field: str = "pk") -> Exists:
    return Exists(Seat.objects.filter(match=OuterRef(match_field), player__is_staff=True))


def matches_open_on(day: Day) -> list[QuerySet[Match]]:
    """Those that have ended since, and those that still run. They are apart because each kind has its own index."""
    begun = Match.objects.filter(created_at__lt=day.end)
    return [begun.filter(ended_at__gte=day.start), begun.filter(due_at__isnull=False, status=Status.PLAYING)]


def matches_finished_on(day: Day) -> QuerySet[Match]:
    return Match.objects.filter(day.has("ended_at"), ~has_staff(), status=Status.FINISHED)


def matches_between_people(day: Day) -> QuerySet[Match]:
    return matches_finished_on(day).exclude(opponent=Opponent.BOT)
