from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from boosters.payments.personal_data import ExportedPaymentSerializer
from boosters.personal_data import ExportedBoosterSerializer
from boosters.serializers import EXAMPLE_SEALED
from collection.accounts.personal_data import ExportedAccountSerializer, ExportedBanSerializer
from collection.accounts.serializers import (
    EXAMPLE_EMAIL,
    EXAMPLE_PLAYER,
    EXAMPLE_TOKEN,
    ConfirmationField,
    PasswordField,
    TokenSerializer,
)
from collection.cards.serializers import EXAMPLE_COLLECTION, CollectionSerializer, HandSerializer
from collection.core.staff_log.personal_data import ExportedStaffActionSerializer
from collection.draws.personal_data import ExportedCommitmentSerializer
from collection.inbox.serializers import MessageSerializer
from collection.signup.identities.serializers import IdentitySerializer
from collection.usernames.personal_data import ExportedFormerNameSerializer
from collection.wallet.promo.personal_data import ExportedRedemptionSerializer
from collection.wallet.serializers import EXAMPLE_ENTRY, EntrySerializer
from matches.api.blocks import BlockSerializer
from matches.api.ladder import RecordSerializer
from matches.api.seasons import SeasonRecordSerializer
from matches.api.serializers import MatchSerializer
from matches.personal_data import ExportedChallengeSerializer

from ..api.personal_data import ExportedKeySerializer
from ..integrations.personal_data import ExportedGrantSerializer, ExportedWebhookEventSerializer
from .moderation.personal_data import ExportedCaseSerializer
from .moderation.serializers import ReportSerializer
from .second_factor.personal_data import ExportedSecondFactorSerializer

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
    "identities": [],
    "tokens": [EXAMPLE_TOKEN],
    "former_names": [],
    "ban": None,
    "second_factor": None,
    "balance": 200,
    "entries": [EXAMPLE_ENTRY],
    "payments": [],
    "operator_grants": [],
    "webhook_events": [],
    "promo_codes": [],
    "messages": [],
    "collection": EXAMPLE_COLLECTION,
    "hands": [],
    "boosters": [{**EXAMPLE_SEALED, "regular_price": None, "gift": False, "bought_at": _THEN, "opened_at": None}],
    "record": {"modes": {}, "total": {"wins": 0, "draws": 0, "losses": 0}},
    "seasons": [],
    "matches": [],
    "challenges": [],
    "blocks": [],
    "commitments": [{"commitment": "42e6" * 16, "used_for": None, "nonce": ""}],
    "idempotency_keys": [],
    "reports": [],
    "moderation_cases": [],
    "staff_actions": [],
}


class ErasureSerializer(serializers.Serializer[Any]):
    password = PasswordField(required=False, allow_blank=True, allow_null=True, help_text="A guest needs none.")
    confirmation = ConfirmationField()


@extend_schema_serializer(examples=[OpenApiExample("Cut short", _EXPORT)])
class ExportSerializer(serializers.Serializer[Any]):
    exported_at = serializers.DateTimeField()
    account = ExportedAccountSerializer()
    identities = IdentitySerializer(many=True)
    tokens = TokenSerializer(many=True)
    former_names = ExportedFormerNameSerializer(many=True)
    ban = ExportedBanSerializer(allow_null=True)
    second_factor = ExportedSecondFactorSerializer(allow_null=True)
    balance = serializers.IntegerField()
    entries = EntrySerializer(many=True)
    payments = ExportedPaymentSerializer(many=True)
    operator_grants = ExportedGrantSerializer(many=True)
    webhook_events = ExportedWebhookEventSerializer(many=True)
    promo_codes = ExportedRedemptionSerializer(many=True)
    messages = MessageSerializer(many=True)
    collection = CollectionSerializer()
    hands = HandSerializer(many=True)
    boosters = ExportedBoosterSerializer(many=True)
    record = RecordSerializer()
    seasons = SeasonRecordSerializer(many=True)
    matches = MatchSerializer(many=True)
    challenges = ExportedChallengeSerializer(many=True)
    blocks = BlockSerializer(many=True)
    commitments = ExportedCommitmentSerializer(many=True)
    idempotency_keys = ExportedKeySerializer(many=True)
    reports = ReportSerializer(many=True, help_text="Those that you have made.")
    moderation_cases = ExportedCaseSerializer(many=True, help_text="Those about you that staff have closed.")
    staff_actions = ExportedStaffActionSerializer(many=True)
