"""The end of a match, whatever brought it. The caller holds the match's lock and has seen it unended."""

from django.utils import timezone

from ..models import Ending, Status
from ..tables import Table


def finish_match(table: Table, winner: int | None, ending: Ending) -> None:
    match = table.match
    match.status, match.winner, match.ending, match.ended_at = Status.FINISHED, winner, ending, timezone.now()
    table.save("status", "winner", "ending", "ended_at", "ply")


def cancel_match(table: Table) -> None:
    """End a match with no result. Its secrets stay unrevealed."""
    table.match.status, table.match.ended_at = Status.CANCELLED, timezone.now()
    table.save("status", "ended_at")
