"""What event streams need to know of matches: their versions, and whose tickets to keep alive."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db.models import Q, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from collection.core.batches import batched
from collection.events.hub import hub
from collection.events.sending import Versions

from ..actions.queue import keep_ticket_alive
from ..history import REMATCH_OFFERED, challenges_to
from ..models import Seat, Status, Ticket
from ..state import challenge_version

BATCH = 500
JUST_ENDED = timedelta(minutes=1)
# What a stream begins with: the player's newest unended matches, and those that ended last.
OPENING_UNENDED = 200
OPENING_ENDED = 20
# Nothing stops a player from opening matches by the thousand, and each would be read again every few seconds.
MAX_FOLLOWED_MATCHES = 200
_NEWEST_FIRST = Window(RowNumber(), partition_by="player", order_by="-id")


def opening_versions(player: UUID) -> Versions:
    seats = Seat.objects.filter(player=player).values_list("match", "match__version")
    # In this order a match that ends between the two queries is seen twice, not missed.
    unended = list(seats.filter(ended_at=None).order_by("-id")[:OPENING_UNENDED])
    ended = list(seats.filter(ended_at__isnull=False).order_by("-ended_at")[:OPENING_ENDED])
    offered = list(seats.filter(REMATCH_OFFERED))
    return {str(match): version for match, version in unended + ended + offered}


def current_versions(players: Collection[UUID]) -> dict[UUID, Versions]:
    """Of running matches, of those that have just ended, and of older ones with a rematch on offer."""
    selections = [Seat.objects.filter(REMATCH_OFFERED)]
    for batch in batched(players, BATCH):
        current = Q(player__in=batch, ended_at=None) | Q(player__in=batch, ended_at__gt=timezone.now() - JUST_ENDED)
        selections.append(
            Seat.objects.filter(current).alias(place=_NEWEST_FIRST).filter(place__lte=MAX_FOLLOWED_MATCHES)
        )
    versions: defaultdict[UUID, Versions] = defaultdict(dict)
    for seats in selections:
        for player, match, version in seats.values_list("player", "match", "match__version"):
            versions[player][str(match)] = version
    return versions


def keep_tickets_alive() -> None:
    if present := hub.pop_connected_players():
        waiting = Ticket.objects.values_list("player", flat=True)
        keep_ticket_alive(*(player for player in waiting if str(player) in present))


def challenge_versions(players: Collection[UUID]) -> dict[UUID, Versions]:
    """Of the challenges to these players that are open, or that have just been answered or ended."""
    lately = timezone.now() - JUST_ENDED
    versions: defaultdict[UUID, Versions] = defaultdict(dict)
    for batch in batched(players, BATCH):
        # A query for each, so that both start at the right place in the index.
        unended = challenges_to(*batch).filter(Q(status=Status.WAITING) | Q(started_at__gt=lately), ended_at=None)
        ended = challenges_to(*batch).filter(ended_at__gt=lately)
        columns = ("challenged", "id", "status")
        for player, match, status in unended.values_list(*columns).union(ended.values_list(*columns), all=True):
            versions[player][str(match)] = challenge_version(status)
    return versions
