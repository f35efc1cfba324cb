"""Ending a match, for any reason. Whoever passes a state holds its match's lock, and knows that it has not ended."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from collection.accounts.models import Player
from collection.events.webhooks import EventType, notify_webhooks

from ..ladder.ratings import rate_match
from ..ladder.seasons import rate_in_season
from ..models import Ending, Match, Opponent, Outcome, Status, Ticket
from ..state import MatchState, lock_matches
from .rewards import pay_rewards


def outcome_for(match: Match, seat: int) -> str:
    if match.status != Status.FINISHED:
        return ""
    return Outcome.DRAW if match.winner is None else Outcome.WIN if match.winner == seat else Outcome.LOSS


def finish_match(state: MatchState, winner: int | None, ending: Ending) -> None:
    """Store the result, pay the rewards and update the ratings. Locks the players, unless the match was by invite."""
    match = state.match
    match.winner, match.ending = winner, ending
    _end(state, Status.FINISHED, "winner", "ending", "ply")
    if match.opponent != Opponent.INVITE:
        Player.objects.lock(*state.player_ids)
        pay_rewards(state)
        if match.rated:
            rate_match(state)
            rate_in_season(state)
    _save_seats(state)


def cancel_match(state: MatchState, moved_to: Match | None = None) -> None:
    """End a match with no result. Its secrets stay unrevealed. For a rematch, locks the match that it follows."""
    match = state.match
    match.moved_to, match.rated = moved_to, False
    _end(state, Status.CANCELLED, "moved_to", "rated")
    _save_seats(state)
    state.publish_challenge()
    Ticket.objects.filter(pk=match.pk).delete()
    for earlier in lock_matches(*Match.objects.filter(rematch=match).values_list("pk", flat=True)):
        earlier.match.rematch = earlier.match.rematch_by = None
        earlier.save_and_publish("rematch", "rematch_by")


@transaction.atomic
def cancel_if_waiting(*match_ids: UUID) -> None:
    """Cancel those of these matches that have neither begun nor ended meanwhile. Locks them all."""
    for state in lock_matches(*match_ids):
        if state.match.status == Status.WAITING:
            cancel_match(state)


def decline_offer(state: MatchState) -> None:
    """Cancel a challenge or a rematch that the other player has turned down."""
    state.match.declined = True
    state.match.save(update_fields=["declined"])
    cancel_match(state)


def _end(state: MatchState, status: Status, *changed: str) -> None:
    match = state.match
    match.status, match.ended_at, match.deadline = status, timezone.now(), None
    state.save_and_publish(*changed, "status", "ended_at", "deadline", *match.reschedule(None))
    for seat in state.seats:
        seat.ended_at, seat.outcome = match.ended_at, outcome_for(match, seat.number)
    if match.deals:  # an invite or a ticket that is cancelled never began
        for player_id in state.player_ids:
            notify_webhooks(EventType.MATCH_ENDED, player_id, match=match.pk)


def _save_seats(state: MatchState) -> None:
    for seat in state.seats:
        seat.save(update_fields=["ended_at", "outcome", "coins", "capped", "rating_before", "rating_after"])
