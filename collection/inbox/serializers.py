from typing import Any

from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiExample, extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from collection.catalog.changes import Change
from collection.catalog.releases import catalog_at
from collection.catalog.serializers import CardSerializer
from collection.core.json import Json

from .models import Message, Stage

EXAMPLE_MESSAGE = {
    "id": "5f0c9a52-7d1e-4b8a-9c36-2e41d7a08b19",
    "title": "Sorry for the outage",
    "body": "The game was down for an hour last night.",
    "gift": {"coins": 50, "boosters": 1, "set": "base"},
    "claimed": True,
    "received": {"coins": 50, "boosters": ["0b6f3c1e-52a4-4d7b-8e90-c3a1f57d2e68"]},
    "changed_cards": [],
    "read": True,
    "created_at": "2026-01-15T18:04:05Z",
    "expires_at": None,
}


class GiftSerializer(serializers.Serializer[Any]):
    coins = serializers.IntegerField()
    boosters = serializers.IntegerField(help_text="Sealed. One that you have no room for comes as coins.")
    set = serializers.CharField(source="card_set_id", allow_null=True, help_text="The boosters' set, if there are any.")


class ReceivedSerializer(serializers.Serializer[Any]):
    coins = serializers.IntegerField(source="claimed_coins", help_text="With those that came in place of boosters.")
    boosters = serializers.ListField(source="claimed_boosters", child=serializers.CharField(), help_text="Their ids.")


class ChangedCardSerializer(serializers.Serializer[Any]):
    before = CardSerializer()
    after = CardSerializer()


@extend_schema_serializer(examples=[OpenApiExample("A gift, claimed", EXAMPLE_MESSAGE)])
class MessageSerializer(serializers.Serializer[Any]):
    # It takes the rows of `sent_to`, which carry the player's side of each message.

    id = serializers.CharField(source="uuid")
    title = serializers.CharField(help_text="Plain text.")
    body = serializers.SerializerMethodField(help_text="Plain text with line breaks. It may be empty.")
    gift = serializers.SerializerMethodField()
    claimed = serializers.SerializerMethodField()
    received = serializers.SerializerMethodField(help_text="What your claim gave you.")
    changed_cards = serializers.SerializerMethodField(help_text="The cards in your saved hands that a release changed.")
    read = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField(source="sent_at")
    expires_at = serializers.DateTimeField(allow_null=True)

    def get_body(self, message: Any) -> str:
        """Changed cards are put into words too, for a client that does not draw them."""
        lines = [f"{change.card.name(get_language())} — {change.summary}" for change in _changes(message)]
        return "\n".join(lines) or message.body()

    @extend_schema_field(GiftSerializer(allow_null=True))
    def get_gift(self, message: Message) -> Json | None:
        return GiftSerializer(message).data if message.has_gift else None

    def get_claimed(self, message: Any) -> bool:
        return message.claimed_coins is not None

    @extend_schema_field(ReceivedSerializer(allow_null=True))
    def get_received(self, message: Any) -> Json | None:
        return ReceivedSerializer(message).data if self.get_claimed(message) else None

    @extend_schema_field(ChangedCardSerializer(many=True))
    def get_changed_cards(self, message: Any) -> list[Json]:
        version = message.release_id
        return [
            {"before": catalog_at(version - 1).shown[code], "after": catalog_at(version).shown[code]}
            for code in message.cards or ()
        ]

    def get_read(self, message: Any) -> bool:
        return bool(message.stage > Stage.UNREAD)


def _changes(message: Any) -> list[Change]:
    version = message.release_id
    return [
        Change(catalog_at(version - 1).cards[code], catalog_at(version).cards[code]) for code in message.cards or ()
    ]
