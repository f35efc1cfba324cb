"""A day's totals, worked out from the game's own rows. Each query reads through an index, a batch at a time."""

from collections import Counter
from datetime import datetime

from ..models import DailyTotal
from .activity import count_players
from .boosters import count_boosters
from .cards import count_cards
from .days import Day
from .funnel import count_funnels
from .money import count_coins, count_coins_held, count_revenue
from .play import count_first_mover, count_matches
from .waits import count_waits

Topic = DailyTotal.Topic


def count_day(day: Day, filled_in_at: datetime | None) -> list[DailyTotal]:
    """Unsaved. An empty topic has no row, except that the players always have one, to show that the day was counted."""
    topics = {
        Topic.FUNNEL: count_funnels(day.date, day.date).get(day.date, Counter()),
        Topic.REVENUE: count_revenue(day),
        Topic.COINS: count_coins(day),
        Topic.HELD: count_coins_held(day),
        Topic.BOOSTERS: count_boosters(day),
        Topic.MATCHES: count_matches(day),
        Topic.FIRST_MOVER: count_first_mover(day),
        Topic.WAITS: count_waits(day, filled_in_at),
    }
    return [
        DailyTotal.of(Topic.PLAYERS, day.date, count_players(day)),
        *(DailyTotal.of(topic, day.date, counts) for topic, counts in topics.items() if any(counts.values())),
        *(DailyTotal.of(Topic.CARDS, day.date, counts, release) for release, counts in count_cards(day).items()),
    ]
