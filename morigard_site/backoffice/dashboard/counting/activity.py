"""Who was active. That is read from what players did, since only the time of their last visit is stored."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from boosters.payments.models import Payment
from collection.accounts.models import Player
from collection.inbox.models import Claim
from collection.signup.identities.models import OPERATOR, Identity
from collection.wallet.models import Entry, Reason
from matches.history import moved_between
from matches.models import Seat

from ..models import Counts
from .days import ONE_DAY, Day, between, matches_open_on, month_of, players, week_of

RETURN_DAYS = (1, 7, 30)
# The other reasons do not show that the player was there: a reward can come with the opponent's last move.
OWN_DOING = [Reason.BOOSTER, Reason.PROMO]


def count_players(day: Day) -> Counts:
    """A player counts for a week or a month on their first active day in it, so the days add up with no one twice."""
    from_operator = Exists(Identity.objects.filter(player=OuterRef("pk"), issuer=OPERATOR))
    counts: dict[tuple[Any, ...], Count] = {
        ("active",): Count("pk"),
        ("new",): Count("pk", filter=day.has("joined_at")),
        ("new_from_operator",): Count("pk", filter=day.has("joined_at") & Q(from_operator)),
        ("first_in_week",): Count("pk", filter=~_was_active(Day(week_of(day.date)).start, day.start)),
        ("first_in_month",): Count("pk", filter=~_was_active(Day(month_of(day.date)).start, day.start)),
    }
    for days in RETURN_DAYS:
        counts["returned", days] = Count("pk", filter=Day(day.date - days * ONE_DAY).has("joined_at"))
    found = _active_on(day).aggregate(**{f"count_{place}": count for place, count in enumerate(counts.values())})
    return Counter(dict(zip(counts, found.values(), strict=True)))


def _active_on(day: Day) -> QuerySet[Player]:
    moved = moved_between(day.start, day.end)
    seats = [Seat.objects.filter(moved, match__in=matches) for matches in matches_open_on(day)]
    others = [rows.values("player") for rows in seats + _other_actions(day.start, day.end)]
    return players().filter(pk__in=Player.objects.filter(day.has("joined_at")).values("pk").union(*others))


def _was_active(start: datetime, end: datetime) -> Q:
    seats = Seat.objects.filter(moved_between(start, end))
    active = between("joined_at", start, end)
    for rows in [seats.filter(ended_at__gte=start), seats.filter(ended_at=None), *_other_actions(start, end)]:
        active |= Q(Exists(rows.filter(player=OuterRef("pk"))))
    return active


def _other_actions(start: datetime, end: datetime) -> list[QuerySet[Any]]:
    made = between("created_at", start, end)
    return [
        # With a filter for the wanted reasons, SQLite could use the index of reasons and read every purchase.
        Entry.objects.filter(made).exclude(reason__in=set(Reason) - set(OWN_DOING)),
        Payment.objects.filter(made, test=False),
        Claim.objects.filter(made),
    ]
