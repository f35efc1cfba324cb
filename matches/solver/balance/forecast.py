"""A card's effects, guessed from its values with no duels. It only chooses which values are worth playing."""

from collections.abc import Sequence

import numpy as np

from matches.engine import HOSTILE, Card, Side

from ..bots.lookahead import Floats
from ..search.roster import Numbers
from .verdict import Style

# The weights of a card's attack and of its safest corner. They were fitted by least squares to 200 variations of the
# shipped cards, and miss by about 0.04 in careful play and 0.01 in greedy play.
WEIGHTS: dict[Style, tuple[float, float]] = {"careful": (0.105, 0.17), "greedy": (0.092, 0)}


class Forecast:
    def __init__(self, rivals: Sequence[Card]) -> None:
        self._facing = np.array([card.values for card in rivals])[:, [Side.BOTTOM, Side.LEFT, Side.TOP, Side.RIGHT]]
        self._races = np.array([card.race for card in rivals])
        self._average = np.mean([self._traits(card.race, np.array([card.values])) for card in rivals], axis=0)

    def effects(self, race: str, values: Numbers) -> dict[Style, Floats]:
        """For each row of `values`."""
        traits = self._traits(race, values) - self._average
        return {style: traits @ weights for style, weights in WEIGHTS.items()}

    def strength(self, card: Card) -> float:
        return float(self.effects(card.race, np.array([card.values]))["careful"][0])

    def _traits(self, race: str, values: Numbers) -> Floats:
        bonus = (self._races == HOSTILE[race])[:, None]
        # By side, the share of the rivals that the card captures, and the share that cannot capture it.
        captures = (values[:, None] + bonus > self._facing).mean(axis=1)
        safe = (values[:, None] >= self._facing + bonus).mean(axis=1)
        corner = (safe * np.roll(safe, 1, axis=1)).max(axis=1)
        return np.stack([captures.sum(axis=1), corner**3], axis=1)
