from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import NotForGuests
from collection.accounts.views import PlayerView
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.core.throttling import HOUR, PlayerThrottle

from .actions import RenamedRecently, StaffName, change_own_name
from .availability import NameTaken
from .serializers import NameChangeSerializer, OwnNameSerializer, show_own_name


class RenameThrottle(PlayerThrottle):
    scope, limit, period = "renames", 60, HOUR
    title = _("Names tried by one player")
    writes_only = True


@extend_schema(tags=["Accounts"])
class UsernameView(PlayerView):
    throttle_classes = [PlayerThrottle, RenameThrottle]

    @extend_schema(operation_id="get_username", responses=OwnNameSerializer)
    def get(self, request: Request) -> Response:
        """Your name, and when you can change it"""
        return Response(show_own_name(self.player))

    @extend_schema(operation_id="change_username", request=NameChangeSerializer, responses=OwnNameSerializer)
    @refuses(NameTaken, RenamedRecently, NotForGuests, StaffName)
    @idempotent
    def post(self, request: Request) -> Response:
        """Change your name

        Once in 30 days. For that long the old name still logs you in, and nobody else can take it. Sending the name
        that you have changes nothing.
        """
        player = change_own_name(self.player, self.validated_body(NameChangeSerializer)["username"])
        return Response(show_own_name(player))
