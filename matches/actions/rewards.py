"""The coins that a match pays."""

from django.db.models import Sum
from django.utils import timezone

from collection.wallet.actions import post_entry
from collection.wallet.models import Economy, Reason

from ..ladder.pairs import midnight_before
from ..models import Level, Outcome, Seat
from ..models.stakes import why_unpaid
from ..state import MatchState


def note_daily_cap(state: MatchState) -> None:
    """Mark the seats whose players have earned the day's coins, so that a duel can say so from its start."""
    economy = Economy.current()
    for seat in state.seats:
        if not _left_today(seat, economy):
            seat.capped = True
            seat.save(update_fields=["capped"])


def pay_rewards(state: MatchState) -> None:
    """The caller holds the players' locks, and saves the seats."""
    economy = Economy.current()
    for seat, rival in zip(state.seats, reversed(state.seats), strict=True):
        seat.capped = None  # a new day may have begun
        if seat.player and not why_unpaid(state.match, seat) and (prize := _prize(seat.outcome, rival.bot, economy)):
            seat.coins = min(prize, _left_today(seat, economy))
            seat.capped = not seat.coins
            if seat.coins:
                post_entry(seat.player, seat.coins, Reason.MATCH, seat.cause)


def _left_today(seat: Seat, economy: Economy) -> int:
    today = Seat.objects.filter(player=seat.player_id, ended_at__gte=midnight_before(timezone.now()))
    earned: int = today.aggregate(coins=Sum("coins", default=0))["coins"]
    return max(economy.daily_reward_cap - earned, 0)


def _prize(outcome: str, bot: str, economy: Economy) -> int:
    prizes: dict[tuple[str, str], int] = {
        (Outcome.WIN, ""): economy.queue_win_coins,
        (Outcome.DRAW, ""): economy.queue_draw_coins,
        (Outcome.LOSS, ""): economy.queue_loss_coins,
        (Outcome.WIN, Level.NORMAL): economy.normal_bot_coins,
        (Outcome.WIN, Level.HARD): economy.hard_bot_coins,
    }
    return prizes.get((outcome, bot), 0)
