from .choices import Ending, Format, Level, Mode, Opponent, Outcome, Status
from .ladder import Rating, Ticket
from .locks import Latch
from .match import Match, Move, Seat
from .studies import BalanceReport, Study

__all__ = [
    "BalanceReport",
    "Ending",
    "Format",
    "Latch",
    "Level",
    "Match",
    "Mode",
    "Move",
    "Opponent",
    "Outcome",
    "Rating",
    "Seat",
    "Status",
    "Study",
    "Ticket",
]
