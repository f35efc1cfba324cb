from typing import NamedTuple

from .choices import Format, Mode
from .match import Match

MIN_TURN_SECONDS = 2
QUEUE_TURN_SECONDS = 60
MAX_SHORT_TURN_SECONDS = 10 * 60  # a player cannot leave such a match for the length of another
DEFAULT_TURN_SECONDS = 24 * 60 * 60
MAX_TURN_SECONDS = 3 * DEFAULT_TURN_SECONDS


class Terms(NamedTuple):
    """What the creator of a match decides."""

    mode: str = Mode.BASIC
    format: str = Format.SINGLE
    open_hands: bool = False
    turn_seconds: int = DEFAULT_TURN_SECONDS


def terms_of(match: Match) -> Terms:
    return Terms(match.mode, match.format, match.open_hands, match.turn_seconds)
