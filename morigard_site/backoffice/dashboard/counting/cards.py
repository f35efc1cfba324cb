"""How each card's hands did in matches between people."""

from collections import Counter, defaultdict

from matches.models import Ending, Outcome, Seat

from ..models import Counts
from .days import Day, matches_between_people

HALF_POINTS: dict[str, int] = {Outcome.WIN: 2, Outcome.DRAW: 1, Outcome.LOSS: 0}


def count_cards(day: Day) -> dict[int, Counts]:
    """By release. A time-out says nothing of the cards, and is left out."""
    by_release: defaultdict[int, Counts] = defaultdict(Counter)
    seats = Seat.objects.filter(match__in=matches_between_people(day).exclude(ending=Ending.TIMEOUT))
    rows = seats.values_list("match__release", "match__deals", "number", "chosen", "outcome")
    for release, deals, number, chosen, outcome in rows.iterator():
        counts, way = by_release[release], "chosen" if chosen else "dealt"
        counts["", way, "hands"] += 1  # the empty code stands for all hands
        # A duel deals twice. Its result is one observation, so a card that came both times counts once.
        for code in {code for hands in deals for code in hands[number]}:
            counts[code, way, "hands"] += 1
            counts[code, way, "half_points"] += HALF_POINTS[outcome]
    return by_release
