"""Ending a match, for any reason. The caller holds the match's lock, and has checked that it has not ended."""

from django.db.models import Sum
from django.utils import timezone

from collection.accounts.models import Player
from collection.wallet.actions import post_entry
from collection.wallet.models import Economy, Reason

from ..ladder.ratings import rate_match
from ..models import Ending, Level, Match, Opponent, Outcome, Seat, Status, Ticket
from ..state import MatchState, lock_matches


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
        if ending == Ending.BOARD:
            _pay(state)
        if match.rated:
            rate_match(state)
    _save_seats(state)


def cancel_match(state: MatchState, moved_to: Match | None = None) -> None:
    """End a match with no result. Its secrets stay unrevealed. For a rematch, locks the match that it follows."""
    match = state.match
    match.moved_to, match.rated = moved_to, False
    _end(state, Status.CANCELLED, "moved_to", "rated")
    _save_seats(state)
    Ticket.objects.filter(pk=match.pk).delete()
    for earlier in lock_matches(*Match.objects.filter(rematch=match).values_list("pk", flat=True)):
        earlier.match.rematch = earlier.match.rematch_by = None
        earlier.save_and_publish("rematch", "rematch_by")


def _end(state: MatchState, status: Status, *changed: str) -> None:
    match = state.match
    match.status, match.ended_at, match.deadline = status, timezone.now(), None
    state.save_and_publish(*changed, "status", "ended_at", "deadline", *match.reschedule(None))
    for seat in state.seats:
        seat.ended_at, seat.outcome = match.ended_at, outcome_for(match, seat.number)


def _save_seats(state: MatchState) -> None:
    for seat in state.seats:
        seat.save(update_fields=["ended_at", "outcome", "coins", "rating_before", "rating_after"])


def _pay(state: MatchState) -> None:
    economy = Economy.current()
    midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    for seat, rival in zip(state.seats, reversed(state.seats), strict=True):
        if seat.player and (prize := _prize(seat.outcome, rival.bot, economy)):
            today = Seat.objects.filter(player=seat.player, ended_at__gte=midnight)
            earned = today.aggregate(coins=Sum("coins", default=0))["coins"]
            seat.coins = max(min(prize, economy.daily_reward_cap - earned), 0)
            if seat.coins:
                post_entry(seat.player, seat.coins, Reason.MATCH, seat.cause)


def _prize(outcome: str, bot: str, economy: Economy) -> int:
    prizes: dict[tuple[str, str], int] = {
        (Outcome.WIN, ""): economy.queue_win_coins,
        (Outcome.DRAW, ""): economy.queue_draw_coins,
        (Outcome.LOSS, ""): economy.queue_loss_coins,
        (Outcome.WIN, Level.NORMAL): economy.normal_bot_coins,
        (Outcome.WIN, Level.HARD): economy.hard_bot_coins,
    }
    return prizes.get((outcome, bot), 0)
