from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.catalog.card import MAX_CODE_LENGTH
from collection.catalog.serializers import EXAMPLE_BOOSTER_CODES
from collection.core.json import Json
from collection.core.rules import HAND_SIZE

from .holdings import Holdings, selectable_in
from .models import MAX_HAND_NAME_LENGTH

_NOT_A_HAND = _("A hand is five different cards.")

EXAMPLE_HAND_ID = "0d9d6a53-6f0b-4c43-8a0e-3b5f7c1e9d24"
EXAMPLE_HAND = {"name": "Corners first", "cards": EXAMPLE_BOOSTER_CODES}
EXAMPLE_COLLECTION = {
    "cards": ["nun", "zombie", "fairy", "druid", *EXAMPLE_BOOSTER_CODES],
    "selectable": EXAMPLE_BOOSTER_CODES,
    "boosters_opened": 1,
    "races": {
        race: {"owned": owned, "total": 23, "divine": False}
        for race, owned in {"humans": 10, "undead": 9, "elves": 9, "mechanics": 9}.items()
    },
}


class ProgressSerializer(serializers.Serializer[Any]):
    owned = serializers.IntegerField()
    total = serializers.IntegerField(help_text="The race's starter and booster cards.")
    divine = serializers.BooleanField(help_text="Whether the race's divine card has been received.")


class SetProgressSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    owned = serializers.IntegerField()
    total = serializers.IntegerField(help_text="The set's starter and booster cards.")
    boosters_opened = serializers.IntegerField()
    complete = serializers.BooleanField(help_text="A complete expansion brings a badge.")


@extend_schema_serializer(examples=[OpenApiExample("After one booster, starters cut short", EXAMPLE_COLLECTION)])
class CollectionSerializer(serializers.Serializer[Any]):
    cards = serializers.ListField(child=serializers.CharField(), help_text="All that you own, starters too.")
    selectable = serializers.ListField(child=serializers.CharField(), help_text="What a hand may hold.")
    boosters_opened = serializers.IntegerField()
    races = serializers.DictField(child=ProgressSerializer())
    sets = SetProgressSerializer(many=True, required=False, help_text="Each set asked about, if `set` was given.")


def show_collection(holdings: Holdings) -> Json:
    return {
        "cards": holdings.owned,
        "selectable": holdings.selectable,
        "boosters_opened": holdings.boosters_opened,
        "races": {race: progress._asdict() for race, progress in holdings.progress.items()},
    }


def show_collection_by_set(sets: Sequence[Holdings]) -> Json:
    """These sets added up, and the progress in each."""
    progress = [holdings.progress for holdings in sets]
    return {
        "cards": [code for holdings in sets for code in holdings.owned],
        "selectable": selectable_in(sets),
        "boosters_opened": sum(holdings.boosters_opened for holdings in sets),
        "races": {
            race: {
                "owned": sum(races[race].owned for races in progress),
                "total": sum(races[race].total for races in progress),
                "divine": any(races[race].divine for races in progress),
            }
            for race in progress[0]
        },
        "sets": [show_set_progress(holdings) for holdings in sets],
    }


def show_set_progress(holdings: Holdings) -> Json:
    total = holdings.card_set.race_sizes.total()
    return {
        "code": holdings.set_code,
        "owned": total - len(holdings.pool),
        "total": total,
        "boosters_opened": holdings.boosters_opened,
        "complete": holdings.is_complete,
    }


@extend_schema_serializer(examples=[OpenApiExample("Hand", EXAMPLE_HAND)])
class NewHandSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_HAND_NAME_LENGTH)
    cards = serializers.ListField(
        child=serializers.CharField(max_length=MAX_CODE_LENGTH),
        min_length=HAND_SIZE,
        max_length=HAND_SIZE,
        error_messages={"min_length": _NOT_A_HAND, "max_length": _NOT_A_HAND},
    )

    def validate_cards(self, cards: list[str]) -> list[str]:
        if len(set(cards)) != HAND_SIZE:
            raise serializers.ValidationError(str(_NOT_A_HAND))
        return cards


@extend_schema_serializer(examples=[OpenApiExample("Hand", {"id": EXAMPLE_HAND_ID, **EXAMPLE_HAND})])
class HandSerializer(NewHandSerializer):
    id = serializers.CharField()
