from .choices import Ending, Format, Level, Mode, Opponent, Outcome, SeasonStatus, Status
from .ladder import BaseRating, Rating, RatingCount, Ticket
from .locks import NamedLock
from .match import Match, Move, Seat
from .players import MAX_BLOCKS, Block, Subtotal
from .seasons import Award, Prize, Season, SeasonRating
from .solver_jobs import BalanceReport, SolverJob
