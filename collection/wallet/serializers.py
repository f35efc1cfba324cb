from functools import cached_property
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from .models import Entry, Reason

EXAMPLE_ENTRY = {
    "amount": -100,
    "balance_after": 200,
    "reason": "booster",
    "promo_code": None,
    "payment": None,
    "created_at": "2026-01-15T18:04:05Z",
}


@extend_schema_serializer(examples=[OpenApiExample("Wallet", {"balance": 200})])
class WalletSerializer(serializers.Serializer[Any]):
    balance = serializers.IntegerField()


@extend_schema_serializer(examples=[OpenApiExample("A purchase", EXAMPLE_ENTRY)])
class EntrySerializer(serializers.Serializer[Any]):
    # The context's `player` is the one whose entries these are.

    amount = serializers.IntegerField()
    balance_after = serializers.IntegerField()
    reason = serializers.ChoiceField(Reason.choices)
    promo_code = serializers.SerializerMethodField(help_text="The code, if the reason is `promo`.")
    payment = serializers.SerializerMethodField(
        help_text="The payment's id, for a payment or its reversal. Null if the operator's own server made the entry."
    )
    created_at = serializers.DateTimeField()

    def get_promo_code(self, entry: Entry) -> str | None:
        return self._codes_by_cause.get(entry.cause) if entry.reason == Reason.PROMO else None

    def get_payment(self, entry: Entry) -> str | None:
        is_payment = entry.reason in (Reason.PAYMENT, Reason.PAYMENT_REVERSAL) and not entry.is_by_operator
        return entry.cause.partition(":")[0] if is_payment else None

    @cached_property
    def _codes_by_cause(self) -> dict[str, str]:
        redemptions = self.context["player"].redemptions.select_related("promo_code")
        return {redemption.cause: redemption.promo_code.code for redemption in redemptions}
