from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .actions import balance_of
from .serializers import EntrySerializer


def export(player: Player) -> Json:
    entries = each_serialized(EntrySerializer(context={"player": player}), player.entries.order_by("id"))
    return {"balance": balance_of(player), "entries": entries}
