from collection.accounts.models import Player
from collection.core.json import Json

from .actions import balance_of
from .serializers import show_entry


def export(player: Player) -> Json:
    return {"balance": balance_of(player), "entries": [show_entry(entry) for entry in player.entries.order_by("id")]}
