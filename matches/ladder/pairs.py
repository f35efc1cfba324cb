"""What two players have already played against each other."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Prefetch

from ..models import Match, Opponent, Seat, Status
from ..models.stakes import counts_for_pair

RECENTLY = timedelta(days=1)
MAX_RECENT_OPPONENTS = 50


def midnight_before(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def counted_duels_today(one: UUID, other: UUID, *, now: datetime) -> int:
    """Towards the pair's limit, in both modes. A duel belongs to the UTC day in which it began."""
    midnight = midnight_before(now)
    duels = Match.objects.filter(opponent=Opponent.QUEUE, status=Status.FINISHED)
    duels = duels.filter(seats__player=one, seats__ended_at__gte=midnight).filter(seats__player=other)
    return sum(
        began(duel).date() == now.date() and counts_for_pair(duel, list(duel.seats.all()))
        for duel in duels.defer("deals").prefetch_related(Prefetch("seats", Seat.objects.only("match", "coins")))
    )


def began(duel: Match) -> datetime:
    """Release 1.0.0 recorded only when the ticket was placed."""
    return duel.started_at or duel.created_at


def recent_opponents(player: UUID, now: datetime) -> list[str]:
    """The ids of those whom the queue has given the player lately, once for each duel."""
    own = Seat.objects.filter(player=player, ended_at__gte=now - RECENTLY, match__opponent=Opponent.QUEUE)
    duels = own.filter(match__status=Status.FINISHED).order_by("-ended_at").values("match")[:MAX_RECENT_OPPONENTS]
    rivals = Seat.objects.filter(match__in=duels).exclude(player=player)
    return [str(rival) for rival in rivals.values_list("player", flat=True)]
