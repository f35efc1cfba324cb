"""The public list of sets. It is here and not in the catalog because it shows the prices of boosters."""

from typing import Any

from django.utils import timezone
from django.utils.translation import get_language
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.catalog.art import booster_art_url
from collection.catalog.card import BASE_SET
from collection.catalog.releases import SetIndex, live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.json import Json
from collection.core.throttling import AddressThrottle
from collection.core.views import PublicView

from .offers import has_begun, sale_price, sets_at
from .serializers import PriceSerializer

_EXAMPLE = {
    "code": BASE_SET,
    "name": "Base set",
    "cards": 96,
    "boosters": 12,
    "price": 100,
    "regular_price": 100,
    "sale_ends_at": None,
    "on_sale_from": None,
    "on_sale": True,
    "art": None,
}


class CardSetSerializer(PriceSerializer):
    code = serializers.CharField()
    name = serializers.CharField()
    cards = serializers.IntegerField(help_text="As many as `GET /cards` lists for it.")
    boosters = serializers.IntegerField(help_text="How many complete it.")
    on_sale_from = serializers.DateTimeField(allow_null=True)
    on_sale = serializers.BooleanField(help_text="Whether `on_sale_from` has come, by the server's clock.")
    art = serializers.CharField(allow_null=True, help_text="The URL of the booster's picture, if it has one.")


@extend_schema_serializer(examples=[OpenApiExample("A new site", {"results": [_EXAMPLE]})])
class SetListSerializer(serializers.Serializer[Any]):
    results = CardSetSerializer(many=True)


def _show_set(card_set: Any, index: SetIndex) -> Json:
    """`card_set` is one of `sets_at`."""
    return {
        "code": card_set.code,
        "name": card_set.name(get_language()),
        "cards": len(index.cards),
        "boosters": index.booster_count,
        **sale_price(card_set.booster_price, card_set.discount, card_set.discount_ends_at)._asdict(),
        "on_sale_from": card_set.on_sale_from,
        "on_sale": has_begun(card_set.on_sale_from),
        "art": booster_art_url(card_set),
    }


@extend_schema(tags=["Boosters"])
class SetsView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="get_sets", responses=SetListSerializer)
    def get(self, request: Request) -> Response:
        """The released sets of cards

        All of them in one answer, the base set first.
        """
        released = list(sets_at(timezone.now()))
        indexes = live_catalog(ALL_SETS).sets  # read second, so that it has all of those
        return Response({"results": [_show_set(card_set, indexes[card_set.code]) for card_set in released]})
