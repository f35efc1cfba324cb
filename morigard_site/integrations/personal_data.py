from typing import Any

from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .models import WebhookDelivery


class ExportedGrantSerializer(serializers.Serializer[Any]):
    reference = serializers.CharField()
    coins = serializers.IntegerField()
    created_at = serializers.DateTimeField(source="entry.created_at")


class ExportedWebhookEventSerializer(serializers.Serializer[Any]):
    """What the operator's servers were lately told about the player."""

    type = serializers.CharField()
    timestamp = serializers.DateTimeField(source="happened_at")
    ids = serializers.DictField(child=serializers.CharField())


def export(player: Player) -> Json:
    grants = player.operator_grants.select_related("entry").order_by("pk")
    deliveries = WebhookDelivery.objects.filter(player=player).order_by("pk")
    return {
        "operator_grants": each_serialized(ExportedGrantSerializer(), grants),
        "webhook_events": each_serialized(ExportedWebhookEventSerializer(), deliveries),
    }


def erase(player: Player) -> None:
    """Grants stay with the ledger, so that no reference can be credited again."""
    WebhookDelivery.objects.filter(player=player).delete()
