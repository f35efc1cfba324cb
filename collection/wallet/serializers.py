from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from .models import Reason


@extend_schema_serializer(examples=[OpenApiExample("Wallet", {"balance": 200})])
class WalletSerializer(serializers.Serializer[Any]):
    balance = serializers.IntegerField()


@extend_schema_serializer(
    examples=[
        OpenApiExample(
            "A purchase",
            {"amount": -100, "balance_after": 200, "reason": "booster", "created_at": "2026-01-15T18:04:05Z"},
        )
    ]
)
class EntrySerializer(serializers.Serializer[Any]):
    amount = serializers.IntegerField()
    balance_after = serializers.IntegerField()
    reason = serializers.ChoiceField(Reason.choices)
    created_at = serializers.DateTimeField()
