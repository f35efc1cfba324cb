from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.catalog.card import BASE_SET, Race
from collection.catalog.lookups import SetsQuerySerializer
from collection.catalog.releases import catalog_at
from collection.catalog.serializers import EXAMPLE_BOOSTER_CODES, EXAMPLE_CARDS, CardSerializer
from collection.core.json import Json
from collection.draws import serializers as draws
from collection.draws.stream import PROOF_VERSION

from .models import Booster
from .payments.serializers import EXAMPLE_PACK, CoinPackSerializer

STATUSES = ["sealed", "opened"]

EXAMPLE_SEALED = {
    "id": "c4a1e0d2-8b37-4f6a-b1c9-2d7e5a3f9086",
    "status": "sealed",
    "set": BASE_SET,
    "price": 100,
    "cards": [],
    "rewards": [],
    "proof": None,
}
EXAMPLE_OPENED = {
    **EXAMPLE_SEALED,
    "status": "opened",
    "cards": [EXAMPLE_CARDS[code] for code in EXAMPLE_BOOSTER_CODES],
    "proof": {
        "version": PROOF_VERSION,
        "kind": "booster",
        "contributions": [draws.EXAMPLE_CONTRIBUTION],
        "pool": [{"code": code, "race": EXAMPLE_CARDS[code]["race"]} for code in sorted(EXAMPLE_BOOSTER_CODES)],
    },
}
EXAMPLE_SHOP = {
    "booster": {"price": 75, "regular_price": 100, "sale_ends_at": "2030-01-07T21:00:00Z", "left": 1},
    "odds": dict.fromkeys(sorted(EXAMPLE_BOOSTER_CODES), 1.0),
    "coin_packs": [EXAMPLE_PACK],
}


@extend_schema_serializer(examples=[OpenApiExample("At the price shown", {"price": 100})])
class PurchaseSerializer(serializers.Serializer[Any]):
    set = serializers.CharField(required=False, allow_null=True, help_text="A set's code; the base set if left out.")
    price = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        help_text="The price that the player agreed to. A sale may make it less, and nothing makes it more.",
    )


@extend_schema_serializer(examples=[OpenApiExample("A checkable draw", draws.EXAMPLE_DRAW_INPUT)])
class OpeningSerializer(draws.DrawInputSerializer):
    pass


class BoosterQuerySerializer(SetsQuerySerializer):
    status = serializers.ChoiceField(STATUSES, required=False)


class PoolCardSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    race = serializers.ChoiceField(Race.choices)


class BoosterProofSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    kind = serializers.CharField(help_text="Always `booster`.")
    contributions = draws.ContributionSerializer(many=True)
    pool = PoolCardSerializer(many=True, help_text="The set's booster cards that you lacked, sorted by code.")


@extend_schema_serializer(
    examples=[
        OpenApiExample("Sealed", EXAMPLE_SEALED, status_codes=[201]),
        OpenApiExample("Opened, the pool cut short", EXAMPLE_OPENED, status_codes=[200]),
    ]
)
class BoosterSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    status = serializers.ChoiceField(STATUSES)
    set = serializers.CharField(help_text="Its set's code.")
    price = serializers.IntegerField(help_text="What you paid; 0 for a gift.")
    cards = CardSerializer(many=True, help_text="In drawn order; empty while sealed.")
    rewards = CardSerializer(many=True, help_text="The divine card of each race that it completed in the base set.")
    proof = BoosterProofSerializer(allow_null=True)


def show_booster(booster: Booster) -> Json:
    shown = {"id": str(booster.pk), "status": "sealed", "set": booster.set, "price": booster.price}
    if booster.secret is None or booster.release_id is None:
        return {**shown, "cards": [], "rewards": [], "proof": None}
    catalog = catalog_at(booster.release_id)
    return {
        **shown,
        "status": "opened",
        "cards": catalog.show(booster.cards),
        "rewards": catalog.show(booster.rewards),
        "proof": {
            "version": PROOF_VERSION,
            "kind": "booster",
            "contributions": [booster.secret.contribution.reveal()],
            "pool": [{"code": code, "race": race} for code, race in catalog.races(booster.pool).items()],
        },
    }


class PriceSerializer(serializers.Serializer[Any]):
    price = serializers.IntegerField(help_text="Of one booster, now.")
    regular_price = serializers.IntegerField(help_text="Without a discount. With no sale it equals `price`.")
    sale_ends_at = serializers.DateTimeField(allow_null=True, help_text="When the discount ends; null with no sale.")


class BoosterOfferSerializer(PriceSerializer):
    left = serializers.IntegerField(help_text="How many more you can buy.")


@extend_schema_serializer(examples=[OpenApiExample("One booster to go", EXAMPLE_SHOP)])
class ShopSerializer(serializers.Serializer[Any]):
    booster = BoosterOfferSerializer()
    odds = serializers.DictField(
        child=serializers.FloatField(),
        help_text="For each card of the set that you lack, its exact chance of being in the next one that you open.",
    )
    coin_packs = CoinPackSerializer(
        many=True,
        help_text="Empty if the site takes no payments, the set is not on sale, or you can afford the rest of it.",
    )
