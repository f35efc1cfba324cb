from collections.abc import Collection, Iterator
from uuid import UUID

from collection.accounts.audit import player_batches
from collection.catalog.releases import live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.batches import grouped, in_batches
from collection.core.rules import HAND_SIZE

from .holdings import Holdings, selectable_in, split_by_set
from .models import Hand, OwnedCard


def holdings_by_player(player_ids: Collection[UUID]) -> dict[UUID, list[Holdings]]:
    catalog = live_catalog(ALL_SETS)
    received = grouped(OwnedCard.objects.filter(player__in=player_ids).values_list("player", "set", "code"))
    return {player_id: split_by_set(catalog, received[player_id]) for player_id in player_ids}


def audit_card_sets() -> Iterator[str]:
    """Owned cards are of released sets."""
    strays = OwnedCard.objects.exclude(set__in=list(live_catalog(ALL_SETS).sets))
    for player_id, code, set_code in strays.values_list("player", "code", "set").iterator():
        yield f"player {player_id} owns {code} of the set {set_code!r}, which is not released"


def audit_gifts() -> Iterator[str]:
    """Gifts equal completed races."""
    for player_ids in player_batches():
        for player_id, sets in holdings_by_player(player_ids).items():
            gifts = sorted(code for each in sets for code in each.received.difference(each.card_set.boosters))
            if gifts != (earned := sorted(code for each in sets for code in each.gifts_earned)):
                yield f"player {player_id} has the gifts {gifts}, but has earned {earned}"


def audit_hands() -> Iterator[str]:
    """Saved hands hold five selectable cards."""
    for hands in in_batches(Hand.objects.all()):
        holdings = holdings_by_player({hand.player_id for hand in hands})
        for hand in hands:
            selectable = set(hand.cards).intersection(selectable_in(holdings[hand.player_id]))
            if len(hand.cards) != HAND_SIZE or len(selectable) != HAND_SIZE:
                yield f"hand {hand.pk} is not five different cards that its player may select"
