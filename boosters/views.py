from uuid import UUID

from django.db.models import F
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.cards.holdings import holdings_of
from collection.catalog.card import BASE_SET
from collection.catalog.lookups import SetQuerySerializer, released_set, requested_set
from collection.catalog.releases import live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.draws.actions import StaleCommitment
from collection.draws.serializers import read_draw_input
from collection.wallet.actions import InsufficientCoins

from . import actions
from .draw import odds
from .offers import booster_offer
from .payments.packs import packs_for
from .payments.serializers import CoinPackSerializer
from .serializers import (
    BoosterQuerySerializer,
    BoosterSerializer,
    OpeningSerializer,
    PurchaseSerializer,
    ShopSerializer,
    show_booster,
)


@extend_schema(tags=["Boosters"])
class ShopView(PlayerView):
    @extend_schema(operation_id="get_shop", parameters=[SetQuerySerializer], responses=ShopSerializer)
    @refuses(NotFound)
    def get(self, request: Request) -> Response:
        """A set's price today, your odds, and the packs of coins on offer"""
        holdings = holdings_of(self.player, requested_set(request))
        chances = odds(holdings.catalog.races(holdings.pool))
        offer = booster_offer(self.player, holdings.card_set)
        return Response(
            {
                "booster": {
                    "price": offer.price,
                    "regular_price": offer.regular_price,
                    "sale_ends_at": offer.sale_ends_at,
                    "left": offer.left,
                },
                "odds": {code: float(chance) for code, chance in chances.items()},
                "coin_packs": CoinPackSerializer(packs_for(self.player, [offer]), many=True).data,
            }
        )


@extend_schema(tags=["Boosters"])
class BoostersView(PlayerView):
    @extend_schema(
        operation_id="list_boosters", parameters=[BoosterQuerySerializer], responses=BoosterSerializer(many=True)
    )
    @refuses(NotFound)
    def get(self, request: Request) -> Response:
        """Your boosters

        Newest first.
        """
        query = self.validated_query(BoosterQuerySerializer)
        boosters = self.player.boosters.select_related("secret")
        if "status" in query:
            boosters = boosters.filter(opened_at__isnull=query["status"] == "sealed")
        if (set_code := query.get("set", BASE_SET)) == ALL_SETS:
            return self.paginated(boosters.annotate(time=F("bought_at")).order_by("-time", "-number"), show_booster)
        card_set = released_set(live_catalog(set_code), set_code)
        return self.paginated(boosters.filter(set=card_set.code).order_by("-number"), show_booster)

    @extend_schema(operation_id="buy_booster", request=PurchaseSerializer, responses={201: BoosterSerializer})
    @refuses(NotFound, InsufficientCoins, actions.BoosterLimit, actions.NotOnSale, actions.PriceChanged)
    @idempotent
    def post(self, request: Request) -> Response:
        """Buy a booster

        It comes sealed. Send an `Idempotency-Key`, and a retry will never buy a second one.
        """
        purchase = self.validated_body(PurchaseSerializer)
        booster = actions.buy_booster(self.player, purchase.get("price"), purchase.get("set") or BASE_SET)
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

        Draws five cards of its set that you lack, at most two of one race. Opening again gives the same answer.
        """
        draw_input = read_draw_input(self.validated_body(OpeningSerializer))
        return Response(show_booster(actions.open_booster(self.player, id, draw_input)))
