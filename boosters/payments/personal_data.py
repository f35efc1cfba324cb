from typing import Any

from django.db.models import Prefetch
from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .checkout import abandon
from .models import Source, Status, Step
from .serializers import PaymentSerializer


class _BlankAsNull(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return value or None


class ExportedStepSerializer(serializers.Serializer[Any]):
    created_at = serializers.DateTimeField()
    status = serializers.ChoiceField(Status.choices)
    money = serializers.IntegerField(help_text="In minor units; negative if it went back.")
    coins = serializers.IntegerField()
    source = serializers.CharField(  # type: ignore[assignment]
        help_text="What prompted it: `player`, `notification`, `sweep` or `staff`."
    )


class ExportedPaymentSerializer(PaymentSerializer):
    provider_id = _BlankAsNull(source="checkout_id", allow_null=True)
    idempotency_key = _BlankAsNull(source="key", allow_null=True)
    request = _BlankAsNull(allow_null=True, help_text="What is sent to the provider, until it has opened the checkout.")
    history = ExportedStepSerializer(source="steps", many=True)


def export(player: Player) -> Json:
    history = Prefetch("steps", Step.objects.select_related("entry").order_by("pk"))
    payments = player.payments.order_by("number").prefetch_related(history)
    return {"payments": each_serialized(ExportedPaymentSerializer(), payments)}


def erase(player: Player) -> None:
    """Locks the player's payments, so the caller must not hold the player's lock."""
    for payment in player.payments.filter(status=Status.PENDING, checkout_id=""):
        abandon(payment, Source.PLAYER)  # its request may have the player's address
    player.payments.exclude(key="").update(key="")
