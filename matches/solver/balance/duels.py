"""Many duels at once, with hidden hands and the normal bot in both seats."""

from typing import NamedTuple

import numpy as np

from collection.core.rules import HAND_SIZE
from matches.engine import SECTORS

from ..bots.lookahead import Floats, play_games
from ..search.roster import Numbers, Roster


class Duels(NamedTuple):
    """The sectors that one seat took in each duel."""

    moving_first: Numbers
    moving_second: Numbers

    @property
    def sectors(self) -> Numbers:
        return self.moving_first + self.moving_second

    @property
    def points(self) -> Floats:
        points: Floats = (np.sign(self.sectors - len(SECTORS)) + 1) / 2
        return points


def deal(deck: Numbers, times: int, random: np.random.Generator, cards: int = HAND_SIZE) -> Numbers:
    """One row for each time: that many different cards of `deck`."""
    return random.permuted(np.tile(deck, (times, 1)), axis=1)[:, :cards].copy()


def play_duels(
    roster: Roster,
    hands: tuple[Numbers, Numbers],
    decks: tuple[Numbers, Numbers],
    random: np.random.Generator,
    *,
    one_deck: bool,
) -> Duels:
    """Play row against row, for the seat of `hands[0]`. Both games of a duel use the same two hands.

    `decks` is what each hand is known to come from; with `one_deck`, the two cannot share a card.
    """
    luck = random.random((2, len(hands[0]), len(SECTORS)))
    first = play_games(roster.beats, np.stack(hands, axis=1), decks, one_deck, luck[0])
    second = play_games(roster.beats, np.stack(hands[::-1], axis=1), decks[::-1], one_deck, luck[1])
    return Duels(first, len(SECTORS) - second)
