from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.core.json import Json

from .models import Payment, ProviderName, Status

_EXAMPLE_TERMS = {"coins": 500, "amount": 399, "currency": "USD", "decimals": 2, "provider": "stripe"}
EXAMPLE_PACK = {"code": "usd-500", **_EXAMPLE_TERMS}
EXAMPLE_STARTED = {
    "id": "7d0f6c1e-52a9-4b83-9e47-c1b8a3d5f260",
    "status": "pending",
    "checkout_url": "https://checkout.stripe.com/c/pay/cs_test_a1B2c3",
}
EXAMPLE_PAID = {
    **EXAMPLE_STARTED,
    "status": "paid",
    "checkout_url": None,
    "pack": "usd-500",
    **_EXAMPLE_TERMS,
    "credited": 500,
    "refunded": 0,
    "created_at": "2026-01-15T18:04:05Z",
    "checked_at": "2026-01-15T18:05:10Z",
}


class _TermsSerializer(serializers.Serializer[Any]):
    coins = serializers.IntegerField()
    amount = serializers.IntegerField(help_text="The price in minor units, such as cents or kopecks.")
    currency = serializers.CharField(help_text="ISO 4217, in capitals.")
    decimals = serializers.IntegerField(
        help_text="How many of `amount`'s last digits are decimals. For a few currencies it differs from ISO 4217."
    )
    provider = serializers.ChoiceField(ProviderName.choices)


class CoinPackSerializer(_TermsSerializer):
    code = serializers.CharField()


@extend_schema_serializer(examples=[OpenApiExample("A pack from the shop", {"pack": "usd-500"})])
class OrderSerializer(serializers.Serializer[Any]):
    pack = serializers.CharField(max_length=40, help_text="The code of one of the shop's `coin_packs`.")
    return_url = serializers.CharField(
        max_length=600,
        required=False,
        help_text="Where to send the player after the checkout: exactly one of the addresses that the operator lists.",
    )


@extend_schema_serializer(examples=[OpenApiExample("Started", EXAMPLE_STARTED)])
class StartedPaymentSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.choices)
    checkout_url = serializers.CharField(help_text="The provider's page. Send the player there.")


@extend_schema_serializer(examples=[OpenApiExample("Paid", EXAMPLE_PAID)])
class PaymentSerializer(_TermsSerializer):
    id = serializers.CharField()
    status = serializers.ChoiceField(Status.choices, help_text="`held` is paid, but left for support to look at.")
    checkout_url = serializers.CharField(
        source="payable_at", allow_null=True, help_text="While the payment can be paid; null while a bank debit clears."
    )
    pack = serializers.CharField()
    credited = serializers.IntegerField(help_text="The coins that it has brought, less those taken back.")
    refunded = serializers.IntegerField(help_text="In minor units.")
    created_at = serializers.DateTimeField()
    checked_at = serializers.DateTimeField(allow_null=True, help_text="When the provider last said how it stands.")


def show_started(payment: Payment) -> Json:
    """Always the same for one payment, so that a retry gets the first answer."""
    return {"id": str(payment.pk), "status": Status.PENDING.value, "checkout_url": payment.checkout_url}
