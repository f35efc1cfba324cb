from collection.accounts.bans import end_of_ban
from collection.accounts.models import Player
from collection.core.json import Json

from .bans import keep_banned
from .serializers import show_identity


def export(player: Player) -> Json:
    return {"identities": [show_identity(identity) for identity in player.identities.order_by("linked_at")]}


def erase(player: Player) -> None:
    if player.banned_at:
        keep_banned(player, end_of_ban(player))
    player.identities.all().delete()
