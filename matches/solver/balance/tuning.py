"""The search for the nearest legal values that make a card, or a whole expansion, fair."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import islice, product

import numpy as np

from collection.core.rules import MAX_ORDINARY_VALUE, MIN_VALUE
from matches.engine import Card, Side

from ..search.roster import Numbers
from .forecast import Forecast
from .trials import Deck, against_base, card_effect
from .verdict import Style

Values = tuple[int, ...]

EVERY_CARD = np.array(list(product(range(MIN_VALUE, MAX_ORDINARY_VALUE + 1), repeat=len(Side))))
# How far from even a changed card or set may be. These lie inside the fair ranges, so that other deals agree.
CARD_AIM: dict[Style, float] = {"greedy": 0.045, "careful": 0.12}
SET_AIM = 0.07
MAX_TRIES = 8  # for each card
SHAPE_WEIGHT = 0.02


def tune_card(deck: Deck, card: Card, taken: Collection[Values], duels: int, seed: tuple[int, ...]) -> Card:
    """The first of ever further versions of the card that plays within the aim or, if none does, the closest to it."""
    rivals, misses = deck.rivals(card), {}
    for version in islice(_versions(card, Forecast(rivals), taken), MAX_TRIES):
        greedy = card_effect(version, rivals, "greedy", 2 * duels, seed)["mean"]
        careful = card_effect(version, rivals, "careful", duels, seed)["mean"]
        misses[version] = max(abs(greedy) / CARD_AIM["greedy"], abs(careful) / CARD_AIM["careful"])
        if misses[version] <= 1:
            break
    return min(misses, key=misses.__getitem__, default=card)


def _versions(card: Card, forecast: Forecast, taken: Collection[Values]) -> Iterator[Card]:
    """For each number of points moved, the free values that look fairest, once they look fair enough."""
    moves = np.abs(EVERY_CARD - card.values)
    effects = forecast.effects(card.race, EVERY_CARD)
    miss = np.max([np.abs(effects[style]) / aim for style, aim in CARD_AIM.items()], axis=0)
    # Of two versions that look alike, the one that spreads the change keeps more of the card's shape.
    order = np.lexsort([miss + SHAPE_WEIGHT * moves.max(axis=1), moves.sum(axis=1)])
    distance = 0
    for row in order[miss[order] <= 1]:
        if moves[row].sum() > distance and tuple(EVERY_CARD[row].tolist()) not in taken:
            distance = moves[row].sum()
            yield _with_values(card, EVERY_CARD[row])


def tune_set(deck: Deck, step: int, taken: Collection[Values], duels: int, seed: tuple[int, ...]) -> Deck:
    """Move an expansion towards the base set's boosters by the fewest single points. `step` is 1 or -1."""
    decks = list(islice(_nudged(deck, step, set(taken)), len(Side) * len(deck.cards)))

    def far_enough(version: Deck) -> bool:
        return step * (0.5 - against_base(version, duels, seed)["mean"]) <= SET_AIM

    return decks[min(bisect_left(decks, True, key=far_enough), len(decks) - 1)]


def _nudged(deck: Deck, step: int, taken: set[Values]) -> Iterator[Deck]:
    """The deck, and then the same after each further point taken from its strongest card or given to its weakest."""
    forecast = Forecast(deck.base)
    strengths = {card: step * forecast.strength(card) for card in deck.cards}
    yield deck
    while strengths:
        card = min(strengths, key=strengths.__getitem__)
        del strengths[card]
        versions = {
            version: step * forecast.strength(version)
            for values in np.array(card.values) + step * np.eye(len(Side), dtype=int)
            if values.min() >= MIN_VALUE
            and values.max() <= MAX_ORDINARY_VALUE
            and (version := _with_values(card, values)).values not in taken
        }
        if versions:
            best = max(versions, key=versions.__getitem__)
            strengths[best] = versions[best]
            taken.add(best.values)
            yield (deck := deck.with_card(best))


def _with_values(card: Card, values: Numbers) -> Card:
    top, right, bottom, left = values.tolist()
    return card._replace(values=(top, right, bottom, left))
