from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import RegistrationRequired
from collection.accounts.views import PlayerView
from collection.core.refusals import refuses

from .actions import AlreadyRedeemed, NoSuchCode, redeem_code
from .models import MAX_TYPED_LENGTH


@extend_schema_serializer(examples=[OpenApiExample("As typed", {"code": "first snow"})])
class PromoCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="Case and spaces do not matter.")


@extend_schema_serializer(examples=[OpenApiExample("Redeemed", {"amount": 100, "balance": 400})])
class RedemptionSerializer(serializers.Serializer[Any]):
    amount = serializers.IntegerField()
    balance = serializers.IntegerField()


@extend_schema(tags=["Coins"])
class RedeemView(PlayerView):
    @extend_schema(operation_id="redeem_promo_code", request=PromoCodeSerializer, responses=RedemptionSerializer)
    @refuses(RegistrationRequired, NoSuchCode, AlreadyRedeemed)
    def post(self, request: Request) -> Response:
        """Redeem a promo code

        Once for each registered player.
        """
        entry = redeem_code(self.player, self.read(PromoCodeSerializer)["code"])
        return Response({"amount": entry.amount, "balance": entry.balance_after})
