from typing import Any

from django.db.models import Prefetch
from rest_framework import serializers

from collection.accounts.models import Player
from collection.core.json import Json, each_serialized

from .models import Status, Step
from .serializers import PaymentSerializer


class _BlankAsNull(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return value or None


class ExportedStepSerializer(serializers.Serializer[Any]):
    created_at = serializers.DateTimeField()
    status = serializers.ChoiceField(Status.choices)
    money = serializers.IntegerField(help_text="In minor units; negative if it went back.")
    coins = serializers.IntegerField()


class ExportedPaymentSerializer(PaymentSerializer):
    provider_id = _BlankAsNull(source="checkout_id", allow_null=True)
    idempotency_key = _BlankAsNull(source="key", allow_null=True)
    history = ExportedStepSerializer(source="steps", many=True)


def export(player: Player) -> Json:
    history = Prefetch("steps", Step.objects.select_related("entry").order_by("pk"))
    payments = player.payments.order_by("number").prefetch_related(history)
    return {"payments": each_serialized(ExportedPaymentSerializer(), payments)}
