"""Brings a web process's open streams up to date from the database, so that a lost event does no harm."""

from collections import defaultdict
from datetime import timedelta
from uuid import UUID

from django.db.models import Q, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from knox.models import AuthToken

from collection.events.hub import hub

from ..actions.queue import keep_ticket_alive
from ..history import REMATCH_OFFERED
from ..models import Seat, Ticket

BATCH = 500
JUST_ENDED = timedelta(minutes=1)
# What a stream begins with: the player's newest unended matches, and those that ended last.
OPENING_UNENDED = 200
OPENING_ENDED = 20
# Nothing stops a player from opening matches by the thousand, and each would be read again every few seconds.
MAX_FOLLOWED_MATCHES = 200
_NEWEST_FIRST = Window(RowNumber(), partition_by="player", order_by="-id")


def opening_versions(player_id: UUID) -> dict[str, int]:
    seats = Seat.objects.filter(player=player_id).values_list("match", "match__version")
    # In this order a match that ends between the two queries is seen twice, not missed.
    unended = list(seats.filter(ended_at=None).order_by("-id")[:OPENING_UNENDED])
    ended = list(seats.filter(ended_at__isnull=False).order_by("-ended_at")[:OPENING_ENDED])
    offered = list(seats.filter(REMATCH_OFFERED))
    return {str(match): version for match, version in unended + ended + offered}


def catch_up() -> None:
    """Send the versions that streams have missed, and close those whose tokens have ended."""
    listeners = hub.listeners()
    offers = _rematch_offers() if listeners else {}
    for start in range(0, len(listeners), BATCH):
        batch, now = listeners[start : start + BATCH], timezone.now()
        tokens = AuthToken.objects.filter(pk__in={listener.token for listener in batch})
        live = set(tokens.filter(expiry__gt=now, user__banned_at=None).values_list("pk", flat=True))
        players = {listener.player for listener in batch}
        current = Q(player__in=players, ended_at=None) | Q(player__in=players, ended_at__gt=now - JUST_ENDED)
        seats = Seat.objects.filter(current).alias(place=_NEWEST_FIRST).filter(place__lte=MAX_FOLLOWED_MATCHES)
        versions = {player: dict(offers.get(player, {})) for player in players}
        for player, match, version in seats.values_list("player", "match", "match__version"):
            versions[str(player)][str(match)] = version
        hub.sync([(listener, versions[listener.player] if listener.token in live else None) for listener in batch])


def _rematch_offers() -> dict[str, dict[str, int]]:
    """By player, the versions of matches with an open rematch offer. These may have finished long ago."""
    seats = Seat.objects.filter(REMATCH_OFFERED)
    versions: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for player, match, version in seats.values_list("player", "match", "match__version"):
        versions[str(player)][str(match)] = version
    return versions


def keep_tickets_alive() -> None:
    if present := hub.pop_connected_players():
        waiting = Ticket.objects.values_list("player", flat=True)
        keep_ticket_alive(*(player for player in waiting if str(player) in present))
