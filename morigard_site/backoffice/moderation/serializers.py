from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.accounts.serializers import EXAMPLE_PLAYER
from collection.catalog.text import tidy_lines
from collection.core.json import Json

from .models import MAX_TEXT_LENGTH, ReportReason

_NOT_AN_ID = {"invalid": _("Must be a valid UUID.")}  # DRF has no Russian for it
_NEW = {"player": EXAMPLE_PLAYER["id"], "reason": "stalling", "text": "Let the clock run out when behind."}
_MADE = {"id": "0f6d2c4e-8a1b-4f37-9c55-2b7e9d10a3c8", **_NEW, "match": None, "created_at": "2026-01-15T18:04:05Z"}


@extend_schema_serializer(examples=[OpenApiExample("With no match", _NEW)])
class NewReportSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(error_messages=_NOT_AN_ID, help_text="The id of the player to report.")
    reason = serializers.ChoiceField(ReportReason.values)
    text = serializers.CharField(
        max_length=MAX_TEXT_LENGTH,
        allow_blank=True,
        default="",
        help_text="Plain text for the moderators. The reason `other` needs it.",
    )
    match = serializers.UUIDField(
        allow_null=True, default=None, error_messages=_NOT_AN_ID, help_text="A match that you both played."
    )

    def validate(self, attrs: Json) -> Json:
        text = tidy_lines(attrs["text"])[:MAX_TEXT_LENGTH]  # normalising can lengthen a few rare letters
        if attrs["reason"] == ReportReason.OTHER and not text:
            raise serializers.ValidationError({"text": [_("Say what happened.")]})
        return {**attrs, "text": text}


@extend_schema_serializer(examples=[OpenApiExample("Received", _MADE)])
class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="uuid")
    player = serializers.CharField(source="case.player_id")
    reason = serializers.ChoiceField(ReportReason.values)
    text = serializers.CharField(allow_blank=True)
    match = serializers.CharField(source="match_id", allow_null=True)
    created_at = serializers.DateTimeField()
