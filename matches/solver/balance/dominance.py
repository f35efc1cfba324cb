from collections.abc import Sequence

from matches.engine import Card

from ..messages import CatalogCard, Dominated, read_catalog


def dominated_cards(catalog: Sequence[CatalogCard]) -> list[Dominated]:
    """Cards that another of their tier and race equals or beats on every side, and beats on one."""
    found = []
    for tier in sorted({card["tier"] for card in catalog}):
        cards = read_catalog(catalog, tier)
        for card in cards:
            if betters := [other.code for other in cards if _dominates(other, card)]:
                found.append(Dominated(card=card.code, by=betters))
    return found


def _dominates(card: Card, other: Card) -> bool:
    never_lower = all(mine >= theirs for mine, theirs in zip(card.values, other.values, strict=True))
    return card.race == other.race and never_lower and card.values != other.values
