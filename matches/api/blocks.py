from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.serializers import EXAMPLE_PLAYER, PlayerSerializer
from collection.accounts.views import PlayerView
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.core.throttling import PlayerThrottle
from collection.usernames.lookups import find_player
from collection.usernames.serializers import TypedNameField

from ..actions.blocks import BlockLimit, block_player, unblock_player
from ..visibility import show_block
from .throttles import BlockThrottle


@extend_schema_serializer(
    examples=[OpenApiExample("A block", {"player": EXAMPLE_PLAYER, "created_at": "2026-01-15T18:04:05Z"})]
)
class BlockSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer(help_text="Whom you have blocked.")
    created_at = serializers.DateTimeField()


@extend_schema_serializer(examples=[OpenApiExample("By name", {"username": "maria"})])
class NewBlockSerializer(serializers.Serializer[Any]):
    username = TypedNameField()


class BlockQuerySerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(required=False, help_text="Only the block of the player with this id.")


@extend_schema(tags=["Players"])
class BlocksView(PlayerView):
    throttle_classes = [PlayerThrottle, BlockThrottle]

    @extend_schema(operation_id="list_blocks", parameters=[BlockQuerySerializer], responses=BlockSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The players whom you have blocked

        Newest first.
        """
        blocks = self.player.blocks.select_related("blocked").order_by("-id")
        if wanted := self.validated_query(BlockQuerySerializer).get("player"):
            blocks = blocks.filter(blocked=wanted)
        return self.paginated(blocks, show_block)

    @extend_schema(operation_id="block_player", request=NewBlockSerializer, responses={204: None})
    @refuses(NotFound, BlockLimit)
    @idempotent
    def post(self, request: Request) -> Response:
        """Block a player

        You get no challenge or rematch from them, and open ones between you end. They are not told. A running match
        goes on, and the queue may still pair you. Blocking again changes nothing. A player's id does for the name,
        and outlasts a change of it.
        """
        block_player(self.player, find_player(self.validated_body(NewBlockSerializer)["username"], or_id=True))
        return Response(status=204)


@extend_schema(tags=["Players"])
class BlockView(PlayerView):
    @extend_schema(operation_id="unblock_player", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Unblock a player

        The id is the player's.
        """
        unblock_player(self.player, id)
        return Response(status=204)
