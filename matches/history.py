"""Finding a player's matches."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from collection.accounts.models import Player

from .models import Match, Move, Seat, Status

# Turns alternate through a whole duel: its first game has nine moves, and the other seat opens the second.
TO_MOVE = Q(ended_at=None, match__status=Status.PLAYING, number=(F("match__first") + F("match__ply")) % 2)
# Every open offer has a due time, and saying so lets the database use that index.
REMATCH_OFFERED = Q(match__rematch__status=Status.WAITING, match__rematch__due_at__isnull=False)


def moved_between(start: datetime, end: datetime) -> Exists:
    """A filter for the seats that made a move from `start` and before `end`."""
    moves = Move.objects.filter(made_at__gte=start, made_at__lt=end, match=OuterRef("match"))
    return Exists(moves.alias(seat=(F("ply") + F("match__first")) % 2).filter(seat=OuterRef("number")))


def seats_of(
    player: Player, turn: str = "", rematch: str = "", outcome: Sequence[str] = (), **of_match: Sequence[object]
) -> QuerySet[Seat]:
    """The seats that have one of the values of each filter, with their matches.

    They come newest first, or with `turn` soonest deadline first.
    """
    seats = player.seats.select_related("match")
    seats = seats.filter(**{f"match__{name}__in": values for name, values in of_match.items() if values})
    if (statuses := of_match.get("status")) and set(statuses) <= {Status.WAITING, Status.PLAYING}:
        seats = seats.filter(ended_at=None)  # says the same, but has an index
    if outcome:
        seats = seats.filter(outcome__in=outcome)
    if rematch:
        seats = seats.filter(REMATCH_OFFERED, match__rematch_by=1 - F("number"), match__rematch__muted=None)
    if turn:
        return seats.filter(TO_MOVE).annotate(deadline=F("match__deadline")).order_by("deadline", "id")
    return seats.order_by("-id")


def challenges_to(*player_ids: UUID) -> QuerySet[Match]:
    """Open or not. Those from a player who was blocked then are left out."""
    return Match.objects.filter(challenged__in=player_ids, muted=None)


def offers_between(one: Player, other: Player) -> list[UUID]:
    """The ids of the open challenges and rematches from either to the other, but for those that `one` is not shown."""
    offers: list[UUID] = []
    for host, guest, shown in ((one, other, Q()), (other, one, Q(match__muted=None))):
        seats = host.seats.filter(shown, ended_at=None, match__status=Status.WAITING)
        to_guest = Q(match__challenged=guest) | Q(match__rematch_of__seats__player=guest)
        offers += seats.filter(to_guest).values_list("match", flat=True).distinct()
    return offers
