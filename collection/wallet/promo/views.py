from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import RegistrationRequired
from collection.accounts.views import PlayerView
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.core.throttling import GUESS_STATUSES, MINUTE, AddressThrottle, PlayerThrottle

from .actions import AlreadyRedeemed, NoSuchCode, redeem_code
from .models import MAX_TYPED_LENGTH


@extend_schema_serializer(examples=[OpenApiExample("As typed", {"code": "first snow"})])
class PromoCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="Case and spaces do not matter.")


@extend_schema_serializer(examples=[OpenApiExample("Redeemed", {"amount": 100, "balance": 400})])
class RedemptionSerializer(serializers.Serializer[Any]):
    amount = serializers.IntegerField()
    balance = serializers.IntegerField()


class PromoGuessThrottle(PlayerThrottle):
    scope, limit, period = "promo_guesses", 10, 10 * MINUTE
    title = _("Wrong promo codes from one player")
    counted_statuses = GUESS_STATUSES


class AddressPromoGuessThrottle(AddressThrottle):
    scope, limit, period = "promo_guesses_by_address", 100, 10 * MINUTE
    title = _("Wrong promo codes from one address")
    counted_statuses = GUESS_STATUSES


@extend_schema(tags=["Coins"])
class RedeemView(PlayerView):
    throttle_classes = [PlayerThrottle, PromoGuessThrottle, AddressPromoGuessThrottle]

    @extend_schema(operation_id="redeem_promo_code", request=PromoCodeSerializer, responses=RedemptionSerializer)
    @refuses(RegistrationRequired, NoSuchCode, AlreadyRedeemed)
    @idempotent
    def post(self, request: Request) -> Response:
        """Redeem a promo code

        Once for each registered player.
        """
        entry = redeem_code(self.player, self.validated_body(PromoCodeSerializer)["code"])
        return Response({"amount": entry.amount, "balance": entry.balance_after})
