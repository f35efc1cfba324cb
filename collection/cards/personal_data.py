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
    """Hands have names in the player's own words. The cards stay, to bear the boosters out."""
    player.hands.all().delete()
