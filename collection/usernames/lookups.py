"""Finding the player whom another player has named."""

from contextlib import suppress
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.accounts.names import tidy_name, validate_name


def find_player(name: str, *, or_id: bool = False) -> Player:
    """A former name finds nobody. Neither are the banned and the erased found, nor staff who have never played."""
    with suppress(ValidationError):
        validate_name(tidy_name(name))
        player = (_with_id(name) if or_id else None) or Player.objects.named(name).select_related("wallet").first()
        if player and player.is_active and hasattr(player, "wallet"):
            return player
    raise NotFound(_("There is no player with this name."))


def _with_id(text: str) -> Player | None:
    try:
        return Player.objects.filter(pk=UUID(text)).select_related("wallet").first()
    except ValueError:
        return None
