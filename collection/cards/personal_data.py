from collection.accounts.models import Player
from collection.core.json import Json

from .holdings import holdings_of
from .serializers import show_collection, show_hand


def export(player: Player) -> Json:
    return {
        "collection": show_collection(holdings_of(player)),
        "hands": [show_hand(hand) for hand in player.hands.order_by("number")],
    }


def erase(player: Player) -> None:
    """Hands are deleted, since the player named them. Cards stay, since the audit compares them with the boosters."""
    player.hands.all().delete()
