from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.cards.holdings import holdings_of
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.draws.actions import StaleCommitment
from collection.draws.serializers import read_draw_input
from collection.wallet.actions import InsufficientCoins

from . import actions
from .draw import odds
from .payments.packs import packs_for
from .payments.serializers import CoinPackSerializer
from .serializers import BoosterSerializer, OpeningSerializer, PurchaseSerializer, ShopSerializer, show_booster


@extend_schema(tags=["Boosters"])
class ShopView(PlayerView):
    @extend_schema(operation_id="get_shop", responses=ShopSerializer)
    def get(self, request: Request) -> Response:
        """Today's price, your odds, and the packs of coins on offer"""
        holdings = holdings_of(self.player)
        chances = odds(holdings.catalog.races(holdings.pool))
        price, left = actions.booster_offer(self.player)
        return Response(
            {
                "booster": {"price": price, "left": left},
                "odds": {code: float(chance) for code, chance in chances.items()},
                "coin_packs": CoinPackSerializer(packs_for(self.player), many=True).data,
            }
        )


@extend_schema(tags=["Boosters"])
class BoostersView(PlayerView):
    @extend_schema(operation_id="list_boosters", responses=BoosterSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your boosters

        Newest first.
        """
        return self.paginated(self.player.boosters.select_related("secret").order_by("-number"), show_booster)

    @extend_schema(operation_id="buy_booster", request=PurchaseSerializer, responses={201: BoosterSerializer})
    @refuses(InsufficientCoins, actions.BoosterLimit, actions.PriceChanged)
    @idempotent
    def post(self, request: Request) -> Response:
        """Buy a booster

        It comes sealed. Send an `Idempotency-Key`, and a retry will never buy a second one.
        """
        booster = actions.buy_booster(self.player, self.validated_body(PurchaseSerializer).get("price"))
        return Response(show_booster(booster), status=201)


@extend_schema(tags=["Boosters"])
class BoosterView(PlayerView):
    @extend_schema(operation_id="get_booster", responses=BoosterSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """One of your boosters"""
        return Response(show_booster(actions.find_booster(self.player, id)))


@extend_schema(tags=["Boosters"])
class OpenBoosterView(PlayerView):
    @extend_schema(operation_id="open_booster", request=OpeningSerializer, responses=BoosterSerializer)
    @refuses(StaleCommitment)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Open a booster

        Draws five cards that you lack, at most two of one race. Opening again gives the same answer.
        """
        draw_input = read_draw_input(self.validated_body(OpeningSerializer))
        return Response(show_booster(actions.open_booster(self.player, id, draw_input)))
