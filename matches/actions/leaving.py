"""Taking a player out of every match, for a ban or an erasure."""

from contextlib import suppress

from django.db.models import QuerySet

from collection.accounts.models import Player

from ..models import Match, Seat, Status
from .play import MatchNotPlaying, resign
from .settlement import cancel_if_waiting


def open_seats(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(ended_at=None)


def offers_to(player: Player) -> QuerySet[Match]:
    """Waiting matches that only this player could accept."""
    offered = player.seats.filter(match__rematch__status=Status.WAITING).values("match__rematch")
    challenges = Match.objects.filter(challenged=player, ended_at=None, status=Status.WAITING)
    return Match.objects.filter(pk__in=offered).union(challenges)


def leave_matches(player: Player) -> None:
    """Resign running matches, and cancel waiting ones and offers to the player.

    Locks each match, and then its players, in a transaction of its own.
    """
    for match_id in open_seats(player).values_list("match", flat=True):
        with suppress(MatchNotPlaying):
            resign(player, match_id)
    for match_id in offers_to(player).values_list("pk", flat=True):
        cancel_if_waiting(match_id)
