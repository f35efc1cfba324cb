from collections.abc import Iterator

from collection.accounts.audit import each_player
from collection.accounts.models import Player
from collection.catalog.releases import live_catalog
from collection.core.rules import HAND_SIZE

from .holdings import Holdings


def _each_holding(*related: str) -> Iterator[tuple[Player, Holdings]]:
    catalog = live_catalog()
    for player in each_player("owned_cards", *related):
        yield player, Holdings(catalog, frozenset(card.code for card in player.owned_cards.all()))


def audit_gifts() -> Iterator[str]:
    """Gifts equal completed races."""
    for player, holdings in _each_holding():
        gifts = sorted(holdings.received.difference(holdings.catalog.boosters))
        if gifts != (earned := sorted(holdings.gifts_earned)):
            yield f"player {player.pk} has the gifts {gifts}, but has earned {earned}"


def audit_hands() -> Iterator[str]:
    """Saved hands hold five selectable cards."""
    for player, holdings in _each_holding("hands"):
        for hand in player.hands.all():
            if len(hand.cards) != HAND_SIZE or len(set(hand.cards) & set(holdings.selectable)) != HAND_SIZE:
                yield f"hand {hand.pk} is not five different cards that its player may select"
