from collection.accounts.models import Player
from collection.core.json import Json

from .holdings import all_holdings
from .serializers import HandSerializer, show_collection_by_set


def export(player: Player) -> Json:
    return {
        "collection": show_collection_by_set(all_holdings(player)),
        "hands": HandSerializer(player.hands.order_by("number"), many=True).data,
    }


def erase(player: Player) -> None:
    """Hands are deleted, since the player named them. Cards stay, since the audit compares them with the boosters."""
    player.hands.all().delete()
