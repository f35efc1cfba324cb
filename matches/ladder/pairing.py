"""Who in the queue should play whom. Changes nothing."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import attrgetter

from ..models import Ticket

# All in rating points.
FIRST_WINDOW = 150
WIDENING_PER_SECOND = 50
PER_POINT_OF_STRENGTH = 15

NEIGHBOURS_TRIED = 16


def distance(one: Ticket, other: Ticket) -> int:
    return abs(one.rating - other.rating) + PER_POINT_OF_STRENGTH * abs(one.strength - other.strength)


def may_pair(one: Ticket, other: Ticket, now: datetime) -> bool:
    waited = max((now - min(one.created_at, other.created_at)).total_seconds(), 0)
    return distance(one, other) <= FIRST_WINDOW + WIDENING_PER_SECOND * waited


def rivals_for(ticket: Ticket, waiting: Iterable[Ticket], now: datetime) -> list[Ticket]:
    """The tickets that this one may be paired with: the nearest first, and among equals the oldest."""
    near = (other for other in waiting if may_pair(ticket, other, now))
    return sorted(near, key=lambda other: (distance(ticket, other), other.created_at))


def pairs_among(waiting: Iterable[Ticket], now: datetime) -> Iterator[tuple[Ticket, Ticket]]:
    """Pairs of one mode's tickets, the nearest first; the older ticket leads in each."""
    by_rating = sorted(waiting, key=attrgetter("rating", "strength"))
    candidates = [
        (one, other) if one.created_at <= other.created_at else (other, one)
        for at, one in enumerate(by_rating)
        for other in by_rating[at + 1 : at + 1 + NEIGHBOURS_TRIED]
        if may_pair(one, other, now)
    ]
    paired: set[Ticket] = set()
    for pair in sorted(candidates, key=lambda pair: (distance(*pair), pair[0].created_at)):
        if paired.isdisjoint(pair):
            paired.update(pair)
            yield pair
