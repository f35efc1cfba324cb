from typing import Any
from uuid import UUID

from django.conf import settings
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle
from collection.core.views import PublicView

from ..actions import play, sharing
from ..visibility import show_match
from .matches import BaseMatchView
from .serializers import MatchSerializer


def _show_link(code: str, site: str) -> dict[str, str]:
    return {"code": code, "url": f"{site}/#/replay/{code}"}


@extend_schema_serializer(
    examples=[OpenApiExample("Link", _show_link("k9Tq2xVb7LmN4pRs1YwZ0g", "https://game.example.com"))]
)
class LinkSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For `GET /replays/{code}`.")
    url = serializers.CharField(help_text="Shows the replay to anyone.")


class ShareView(BaseMatchView):
    @extend_schema(operation_id="share_match", request=None, responses=LinkSerializer)
    @refuses(play.MatchNotFinished)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Share a finished match

        Anyone who has the link sees both names, every move, the deals and the proof.
        """
        return Response(_show_link(sharing.share_match(self.player, id), settings.PUBLIC_URL))

    @extend_schema(operation_id="unshare_match", responses={204: None})
    @refuses(play.MatchNotFinished)
    def delete(self, request: Request, id: UUID) -> Response:
        """Withdraw a match's link"""
        sharing.unshare_match(self.player, id)
        return Response(status=204)


@extend_schema(tags=["Matches"])
class ReplayView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="get_replay", responses=MatchSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A shared match"""
        return Response(show_match(sharing.find_replay(code), viewer=None))
