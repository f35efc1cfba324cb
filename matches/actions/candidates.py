"""Which cards the solver tries for a hand. Their number is limited, so its time does not grow with the catalog."""

from collections.abc import Iterable
from itertools import pairwise

from collection.catalog.card import Card, Tier
from collection.core.rules import HAND_SIZE

from ..models.formats import HandFormat

MAX_CANDIDATES = 96  # the whole base set


def candidates_for(hand_format: HandFormat, cards: Iterable[Card]) -> list[str]:
    """If any hand of these cards is legal, so is one of the candidates."""
    ranked = sorted(filter(hand_format.allows, cards), key=lambda card: (-sum(card.values), card.code))
    if (budget := hand_format.budget) is not None:
        cheapest = ranked[-HAND_SIZE:]
        ranked.sort(key=lambda card: (card not in cheapest and card.tier != Tier.DIVINE, -_likely_worth(card, budget)))
    return [card.code for card in ranked[:MAX_CANDIDATES]]


def _likely_worth(card: Card, budget: int) -> float:
    """A rough guess: a strong corner counts for most, in a card that takes about its share of the budget."""
    corner = max(map(min, pairwise((*card.values, card.top))))
    return 2 * corner - abs(sum(card.values) - budget / HAND_SIZE)
