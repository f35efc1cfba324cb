from .choices import Ending, Format, Level, Mode, Opponent, Outcome, Status
from .ladder import Rating, Ticket
from .locks import NamedLock
from .match import Match, Move, Seat
from .solver_jobs import BalanceReport, SolverJob
