from .choices import Ending, Format, Mode, Opponent, Outcome, Status
from .match import Match, Move, Seat
from .online import Latch, Rating, Ticket

__all__ = [
    "Ending",
    "Format",
    "Latch",
    "Match",
    "Mode",
    "Move",
    "Opponent",
    "Outcome",
    "Rating",
    "Seat",
    "Status",
    "Ticket",
]
