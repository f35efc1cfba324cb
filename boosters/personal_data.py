from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json

from .serializers import BoosterSerializer, show_booster


class ExportedBoosterSerializer(BoosterSerializer):
    regular_price = serializers.IntegerField(allow_null=True, help_text="Only if it was bought at a discount.")
    gift = serializers.BooleanField()
    bought_at = serializers.DateTimeField()
    opened_at = serializers.DateTimeField(allow_null=True)


def export(player: Player) -> Json:
    return {
        "boosters": [
            show_booster(booster)
            | {"regular_price": booster.regular_price, "gift": booster.gift}
            | {"bought_at": booster.bought_at, "opened_at": booster.opened_at}
            for booster in player.boosters.select_related("secret").order_by("bought_at", "number")
        ]
    }
