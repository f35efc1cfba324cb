from typing import Any

from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized


class ExportedRedemptionSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="promo_code.code")
    amount = serializers.IntegerField()
    created_at = serializers.DateTimeField()


def export(player: Player) -> Json:
    redemptions = player.redemptions.select_related("promo_code").order_by("pk")
    return {"promo_codes": each_serialized(ExportedRedemptionSerializer(), redemptions)}
