"""Finding seasons, and a player's part in them."""

from datetime import datetime

from collection.accounts.models import Player
from collection.core.json import Json

from ..models import Season


def running_season(now: datetime) -> Season | None:
    return Season.objects.filter(starts_at__lte=now, ends_at__gt=now, confirmed_at=None).first()


def season_badges(player: Player) -> list[Json]:
    """One for each prize that the player has won, the newest first."""
    awards = player.awards.select_related("season").order_by("-season__starts_at", "mode")
    return [
        {"season": award.season_id, "name": award.season.name, "mode": award.mode, "place": award.place}
        for award in awards
    ]
