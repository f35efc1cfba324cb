from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from boosters.payments.models import Status
from boosters.payments.serializers import PaymentSerializer
from boosters.serializers import EXAMPLE_SEALED, BoosterSerializer
from collection.accounts.serializers import (
    EXAMPLE_EMAIL,
    EXAMPLE_PLAYER,
    EXAMPLE_TOKEN,
    EmailSerializer,
    PasswordField,
    PlayerSerializer,
    TokenSerializer,
)
from collection.cards.serializers import EXAMPLE_COLLECTION, CollectionSerializer, HandSerializer
from collection.wallet.serializers import EntrySerializer
from matches.api.ladder import RecordSerializer
from matches.api.serializers import MatchSerializer

_THEN = "2026-01-15T18:04:05Z"
_EXPORT = {
    "exported_at": _THEN,
    "account": {
        **EXAMPLE_PLAYER,
        **EXAMPLE_EMAIL,
        **dict.fromkeys(["is_guest", "is_staff", "is_superuser"], False),
        "groups": [],
        "permissions": [],
        **dict.fromkeys(["joined_at", "last_login_at", "last_seen_at"], _THEN),
    },
    "tokens": [EXAMPLE_TOKEN],
    "balance": 200,
    "entries": [{"amount": -100, "balance_after": 200, "reason": "booster", "created_at": _THEN}],
    "payments": [],
    "promo_codes": [],
    "collection": EXAMPLE_COLLECTION,
    "hands": [],
    "boosters": [{**EXAMPLE_SEALED, "bought_at": _THEN, "opened_at": None}],
    "record": {"modes": {}, "total": {"wins": 0, "draws": 0, "losses": 0}},
    "matches": [],
    "commitments": [{"commitment": "42e6" * 16, "used_for": None, "nonce": ""}],
    "idempotency_keys": [],
}


class ErasureSerializer(serializers.Serializer[Any]):
    password = PasswordField(required=False, allow_blank=True, allow_null=True, help_text="A guest needs none.")


class ExportedAccountSerializer(PlayerSerializer, EmailSerializer):
    is_guest = serializers.BooleanField()
    is_staff = serializers.BooleanField()
    is_superuser = serializers.BooleanField()
    groups = serializers.ListField(child=serializers.CharField())
    permissions = serializers.ListField(child=serializers.CharField())
    joined_at = serializers.DateTimeField()
    last_login_at = serializers.DateTimeField(allow_null=True)
    last_seen_at = serializers.DateTimeField()


class ExportedStepSerializer(serializers.Serializer[Any]):
    created_at = serializers.DateTimeField()
    status = serializers.ChoiceField(Status.choices)
    money = serializers.IntegerField(help_text="In minor units; negative if it went back.")
    coins = serializers.IntegerField()


class ExportedPaymentSerializer(PaymentSerializer):
    provider_id = serializers.CharField(allow_null=True)
    idempotency_key = serializers.CharField(allow_null=True)
    history = ExportedStepSerializer(many=True)


class ExportedRedemptionSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    amount = serializers.IntegerField()
    created_at = serializers.DateTimeField()


class ExportedBoosterSerializer(BoosterSerializer):
    bought_at = serializers.DateTimeField()
    opened_at = serializers.DateTimeField(allow_null=True)


class ExportedCommitmentSerializer(serializers.Serializer[Any]):
    commitment = serializers.CharField()
    used_for = serializers.CharField(allow_null=True, help_text="`booster` or `match`; null for your next one.")
    nonce = serializers.CharField(allow_blank=True)


class ExportedKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    status = serializers.IntegerField()
    created_at = serializers.DateTimeField()


@extend_schema_serializer(examples=[OpenApiExample("Cut short", _EXPORT)])
class ExportSerializer(serializers.Serializer[Any]):
    exported_at = serializers.DateTimeField()
    account = ExportedAccountSerializer()
    tokens = TokenSerializer(many=True)
    balance = serializers.IntegerField()
    entries = EntrySerializer(many=True)
    payments = ExportedPaymentSerializer(many=True)
    promo_codes = ExportedRedemptionSerializer(many=True)
    collection = CollectionSerializer()
    hands = HandSerializer(many=True)
    boosters = ExportedBoosterSerializer(many=True)
    record = RecordSerializer()
    matches = MatchSerializer(many=True)
    commitments = ExportedCommitmentSerializer(many=True)
    idempotency_keys = ExportedKeySerializer(many=True)
