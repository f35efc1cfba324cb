"""Casts the lot and deals the hands of a match, from a random stream."""

from collections.abc import Sequence
from typing import NamedTuple

from collection.core.rules import HAND_SIZE
from collection.draws.stream import Stream


class Deal(NamedTuple):
    first: int
    hands: list[list[list[str]]]  # codes, per game and seat


def deal_match(stream: Stream, deck: Sequence[str], chosen: Sequence[list[str] | None], games: int) -> Deal:
    """Cast the lot, then for each game deal to the seats that have no chosen hand."""
    first = stream.below(2)
    hands = []
    for _ in range(games):
        remaining = sorted(deck)
        hands.append([stream.take(remaining, HAND_SIZE) if hand is None else hand for hand in chosen])
    return Deal(first, hands)
