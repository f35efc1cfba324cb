from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.core.json import Json
from collection.core.rules import MAX_VALUE, MIN_VALUE

from .art import art_png_url, art_url
from .card import Card, Race, Tier
from .shipped import shipped_cards


def show_card(card: Card, language: str) -> Json:
    return {
        "code": card.code,
        "name": card.name(language),
        "lore": card.lore(language),
        "race": card.race,
        "tier": card.tier,
        "set": card.set,
        "top": card.top,
        "right": card.right,
        "bottom": card.bottom,
        "left": card.left,
        "art": art_url(card),
        "art_png": art_png_url(card),
    }


EXAMPLE_CARDS = {card.code: show_card(card, "en") for card in shipped_cards()}
EXAMPLE_BOOSTER_CODES = [code for code, card in EXAMPLE_CARDS.items() if card["tier"] == Tier.BOOSTER][::12]


class CardFaceSerializer(serializers.Serializer[Any]):
    race = serializers.ChoiceField(Race.choices)
    top = serializers.IntegerField(min_value=MIN_VALUE, max_value=MAX_VALUE)
    right = serializers.IntegerField(min_value=MIN_VALUE, max_value=MAX_VALUE)
    bottom = serializers.IntegerField(min_value=MIN_VALUE, max_value=MAX_VALUE)
    left = serializers.IntegerField(min_value=MIN_VALUE, max_value=MAX_VALUE)


class CardSerializer(CardFaceSerializer):
    code = serializers.CharField()
    name = serializers.CharField()
    lore = serializers.CharField(allow_blank=True)
    tier = serializers.ChoiceField(Tier.choices)
    set = serializers.CharField(help_text="Its set's code.")
    art = serializers.CharField(help_text="The URL of an image, relative to the server's root.")
    art_png = serializers.CharField(help_text="The same as a square PNG. It takes `?size=128`, `256` or `512`.")


@extend_schema_serializer(
    examples=[OpenApiExample("Two of 96", {"version": 1, "results": [EXAMPLE_CARDS["zombie"], EXAMPLE_CARDS["nun"]]})]
)
class CatalogSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    results = CardSerializer(many=True)


class CatalogQuerySerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(required=False, help_text="An earlier release; the live one if left out.")
    set = serializers.CharField(
        required=False, help_text="A set's code, or `all`. If left out: the base set, or with `version` all."
    )
