"""Who in the queue should play whom. Changes nothing."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from operator import attrgetter

from ..models import Ticket

# All in rating points.
FIRST_WINDOW = 150
WIDENING_PER_SECOND = 50
PER_POINT_OF_STRENGTH = 15

# More than a point on each of a hand's twenty sides. The weaker hand first waits a minute for a fairer duel.
FAR_STRONGER = 20
WEAKER_WAITS_SECONDS = 60
# Two who have just played leave the queue a moment to offer each of them somebody new.
REPEAT_WAITS_SECONDS = 5

NEIGHBOURS_TRIED = 16


def distance(one: Ticket, other: Ticket) -> int:
    return abs(one.rating - other.rating) + PER_POINT_OF_STRENGTH * abs(one.strength - other.strength)


def recent_duels(one: Ticket, other: Ticket) -> int:
    return int(one.recent_opponents.count(str(other.player_id)))


def may_pair(one: Ticket, other: Ticket, now: datetime, weak_up_to: int = 0) -> bool:
    """A hand with a strength of `weak_up_to` or less is outmatched by any hand above that, however small the gap."""

    def waited(ticket: Ticket) -> float:
        return max((now - ticket.created_at).total_seconds(), 0)

    weaker, stronger = sorted([one, other], key=attrgetter("strength"))
    shorter, longer = sorted([waited(one), waited(other)])
    outmatched = stronger.strength - weaker.strength > FAR_STRONGER or weaker.strength <= weak_up_to < stronger.strength
    return (
        distance(one, other) <= FIRST_WINDOW + WIDENING_PER_SECOND * longer
        and (not outmatched or waited(weaker) >= WEAKER_WAITS_SECONDS)
        and (shorter >= REPEAT_WAITS_SECONDS or not recent_duels(one, other))
    )


def rivals_for(ticket: Ticket, waiting: Iterable[Ticket], now: datetime, weak_up_to: int = 0) -> list[Ticket]:
    """The tickets that this one may be paired with, the best first."""
    near = (other for other in waiting if may_pair(ticket, other, now, weak_up_to))
    return sorted(near, key=lambda other: _preference(other, ticket))


def pairs_among(waiting: Iterable[Ticket], now: datetime, weak_up_to: int = 0) -> Iterator[tuple[Ticket, Ticket]]:
    """Pairs of one mode's tickets, the best first; the older ticket leads in each."""
    by_rating = sorted(waiting, key=attrgetter("rating", "strength"))
    candidates = [
        (one, other) if one.created_at <= other.created_at else (other, one)
        for at, one in enumerate(by_rating)
        for other in by_rating[at + 1 : at + 1 + NEIGHBOURS_TRIED]
        if may_pair(one, other, now, weak_up_to)
    ]
    paired: set[Ticket] = set()
    for pair in sorted(candidates, key=lambda pair: _preference(*pair)):
        if paired.isdisjoint(pair):
            paired.update(pair)
            yield pair


def _preference(older: Ticket, younger: Ticket) -> tuple[int, int, datetime]:
    """New opponents come first, then the nearest, and among equals the oldest."""
    return recent_duels(older, younger), distance(older, younger), older.created_at
