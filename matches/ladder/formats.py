"""Which format is in force."""

from datetime import datetime

from ..models.formats import NO_FORMAT, HandFormat
from .seasons import running_season


def format_in_force(now: datetime) -> HandFormat:
    season = running_season(now)
    return season.hand_format if season else NO_FORMAT
