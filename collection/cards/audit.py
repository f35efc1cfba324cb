from collections.abc import Collection, Iterator
from uuid import UUID

from collection.accounts.audit import player_batches
from collection.catalog.releases import live_catalog
from collection.core.batches import grouped, in_batches
from collection.core.rules import HAND_SIZE

from .holdings import Holdings
from .models import Hand, OwnedCard


def holdings_by_player(player_ids: Collection[UUID]) -> dict[UUID, Holdings]:
    catalog = live_catalog()
    codes = grouped(OwnedCard.objects.filter(player__in=player_ids).values_list("player", "code"))
    return {player_id: Holdings(catalog, frozenset(codes[player_id])) for player_id in player_ids}


def audit_gifts() -> Iterator[str]:
    """Gifts equal completed races."""
    for player_ids in player_batches():
        for player_id, holdings in holdings_by_player(player_ids).items():
            gifts = sorted(holdings.received.difference(holdings.catalog.boosters))
            if gifts != (earned := sorted(holdings.gifts_earned)):
                yield f"player {player_id} has the gifts {gifts}, but has earned {earned}"


def audit_hands() -> Iterator[str]:
    """Saved hands hold five selectable cards."""
    for hands in in_batches(Hand.objects.all()):
        holdings = holdings_by_player({hand.player_id for hand in hands})
        for hand in hands:
            selectable = set(hand.cards).intersection(holdings[hand.player_id].selectable)
            if len(hand.cards) != HAND_SIZE or len(selectable) != HAND_SIZE:
                yield f"hand {hand.pk} is not five different cards that its player may select"
