"""The hand that a bot brings to an extended match."""

from collections.abc import Collection, Sequence
from random import Random

from collection.core.rules import HAND_SIZE
from matches.engine import Card

from ..messages import CatalogCard, read_catalog

LIKELY_PICKS = 2 * HAND_SIZE
LEEWAY = 1  # in the sum of a card's values; with none, the bot would often mirror the player


def bot_hand(catalog: Sequence[CatalogCard], selectable: Collection[str], seed: int) -> list[str]:
    """Five codes, matched in tier and strength to five of the best cards that the player could select.

    A player who cannot fill a hand will be dealt one, so the bot takes starter cards too.
    """
    random = Random(seed)
    cards = read_catalog(catalog)
    owned = sorted((card for card in cards if card.code in selectable), key=_strength, reverse=True)
    if len(owned) < HAND_SIZE:
        return [card.code for card in random.sample(read_catalog(catalog, "starter"), HAND_SIZE)]

    tiers = {card["code"]: card["tier"] for card in catalog}
    hand: list[str] = []
    for model in random.sample(owned[:LIKELY_PICKS], HAND_SIZE):
        gaps = {
            card.code: abs(_strength(card) - _strength(model))
            for card in cards
            if tiers[card.code] == tiers[model.code] and card.code not in hand
        }
        nearest = min(gaps.values())
        hand.append(random.choice([code for code, gap in gaps.items() if gap <= nearest + LEEWAY]))
    return hand


def _strength(card: Card) -> int:
    return sum(card.values)
