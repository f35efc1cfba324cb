"""What a duel from the queue counts for: a rating, coins, and credit towards a prize. Nothing here makes a query."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from .choices import Ending, Opponent, Outcome, Status
from .match import Match, Seat

# Kept in `Match.rules`. A match that began under release 1.0.0 has none there, and ends as it would have then:
# leaving was always rated for both, only a full board paid, and a pair had no limit.
RULES = 2

BOTH_HAVE_MOVED = 2  # plies
THREE_CARDS_EACH = 6  # plies
DUELS_PER_PAIR = 3  # in a UTC day

# Filters for seats.
WALKOVER = Q(match__status=Status.FINISHED, match__rules__isnull=False, match__ply__lt=BOTH_HAVE_MOVED)
RATED = Q(match__status=Status.FINISHED, match__rated=True) & ~(WALKOVER & Q(outcome=Outcome.WIN))
CREDITED = Q(match__status=Status.FINISHED, match__rated=True) & ~WALKOVER  # towards a prize


class Unrated(models.TextChoices):
    FRIENDLY = "friendly", _("not from the queue")
    GUEST = "guest", _("a guest plays")
    PAIR_LIMIT = "pair_limit", _("past the pair's limit for the day")
    WALKOVER = "walkover", _("left before both had moved")


class Unpaid(models.TextChoices):
    FRIENDLY = "friendly", _("not from the queue")
    PAIR_LIMIT = "pair_limit", _("past the pair's limit for the day")
    LEFT = "left", _("resigned or ran out of time")
    TOO_SHORT = "too_short", _("ended too early")
    DAILY_CAP = "daily_cap", _("the day's coins are earned")


def is_walkover(match: Match) -> bool:
    """Whether a player resigned or ran out of time before both had moved."""
    return match.status == Status.FINISHED and match.rules is not None and match.ply < BOTH_HAVE_MOVED


def is_rated(match: Match, seat: Seat) -> bool:
    """Whether the result changes this seat's rating."""
    return match.rated and not (is_walkover(match) and seat.outcome == Outcome.WIN)


def counts_for_pair(match: Match, seats: list[Seat]) -> bool:
    """Whether a finished duel counts towards `DUELS_PER_PAIR`. One that brought nobody anything does not."""
    return (match.rated and not is_walkover(match)) or any(seat.coins for seat in seats)


def why_unrated(match: Match, seats: list[Seat], seat: Seat) -> Unrated | None:
    """Why the match leaves this seat's rating alone, as far as is known yet."""
    if match.opponent != Opponent.QUEUE:
        return Unrated.FRIENDLY
    if match.status == Status.CANCELLED:
        return None
    if match.status == Status.WAITING:
        return Unrated.GUEST if any(each.player and each.player.is_guest for each in seats) else None
    if not match.rated:
        return Unrated.PAIR_LIMIT if match.over_pair_limit else Unrated.GUEST
    return None if is_rated(match, seat) else Unrated.WALKOVER


def why_unpaid(match: Match, seat: Seat) -> Unpaid | None:
    """Why the match pays this seat nothing whatever the economy's amounts, as far as is known yet."""
    if match.opponent == Opponent.INVITE:
        return Unpaid.FRIENDLY
    if match.over_pair_limit:
        return Unpaid.PAIR_LIMIT
    if match.status == Status.FINISHED and match.ending != Ending.BOARD:
        if seat.outcome == Outcome.LOSS:
            return Unpaid.LEFT
        if match.rules is None or match.ply < THREE_CARDS_EACH:
            return Unpaid.TOO_SHORT
    return Unpaid.DAILY_CAP if seat.capped else None
