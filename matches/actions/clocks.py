"""Turn deadlines. Only the sweep enforces them, so a late move that arrives before the sweep still counts."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from ..models import Ending, Status
from ..state import lock_matches
from .settlement import cancel_match, finish_match


@transaction.atomic
def enforce_deadline(match_id: UUID, now: datetime) -> None:
    """Cancel a due match that is still waiting, or end it if the mover's time has run out. Locks the match."""
    (state,) = lock_matches(match_id)
    match = state.match
    if match.status == Status.WAITING:
        cancel_match(state)
    elif state.series and match.deadline and match.deadline <= now:
        finish_match(state, 1 - state.series.game.turn, Ending.TIMEOUT)
