from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.catalog.lookups import SetsQuerySerializer
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses

from . import actions
from .holdings import holdings_in, holdings_of
from .serializers import (
    CollectionSerializer,
    HandSerializer,
    NewHandSerializer,
    show_collection,
    show_collection_by_set,
)


@extend_schema(tags=["Collection"])
class CollectionView(PlayerView):
    @extend_schema(operation_id="get_collection", parameters=[SetsQuerySerializer], responses=CollectionSerializer)
    @refuses(NotFound)
    def get(self, request: Request) -> Response:
        """Your collection"""
        if set_code := request.query_params.get("set"):
            return Response(show_collection_by_set(holdings_in(self.player, set_code)))
        return Response(show_collection(holdings_of(self.player)))


@extend_schema(tags=["Hands"])
class HandsView(PlayerView):
    @extend_schema(operation_id="list_hands", responses=HandSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your saved hands

        Newest first.
        """
        return self.paginated(self.player.hands.order_by("-number"), HandSerializer().to_representation)

    @extend_schema(operation_id="save_hand", request=NewHandSerializer, responses={201: HandSerializer})
    @refuses(actions.CardNotSelectable, actions.HandLimit)
    @idempotent
    def post(self, request: Request) -> Response:
        """Save a hand

        Five different cards out of your collection's `selectable`, of any sets.
        """
        hand = actions.save_hand(self.player, **self.validated_body(NewHandSerializer))
        return Response(HandSerializer(hand).data, status=201)


@extend_schema(tags=["Hands"])
class HandView(PlayerView):
    @extend_schema(operation_id="get_hand", responses=HandSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """One of your hands"""
        return Response(HandSerializer(actions.find_hand(self.player, id)).data)

    @extend_schema(operation_id="edit_hand", request=NewHandSerializer, responses=HandSerializer)
    @refuses(actions.CardNotSelectable)
    def patch(self, request: Request, id: UUID) -> Response:
        """Rename a hand, or change its cards

        A match that you entered with this hand keeps the cards that it had then.
        """
        changes = self.validated_body(NewHandSerializer, partial=True)
        return Response(HandSerializer(actions.edit_hand(self.player, id, **changes)).data)

    @extend_schema(operation_id="delete_hand", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete a hand"""
        actions.delete_hand(self.player, id)
        return Response(status=204)
