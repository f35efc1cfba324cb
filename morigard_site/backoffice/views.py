from django.http import HttpResponseBase
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import WrongPassword, issue_confirmation
from collection.accounts.serializers import EXAMPLE_PASSWORD, show_player
from collection.accounts.suspension import open_to_banned
from collection.accounts.throttles import AccountChangeThrottle, PasswordGuessThrottle
from collection.accounts.views import PlayerView
from collection.core.pools import Pool, runs_in
from collection.core.refusals import refuses
from collection.core.throttling import HOUR, MINUTE, PlayerThrottle
from collection.draws.actions import next_secret
from collection.signup.serializers import MeSerializer

from .erasure import StaffAccount, erase_own_account
from .large_exports import export_response
from .serializers import ErasureSerializer, ExportSerializer


@extend_schema(tags=["Accounts"])
class AccountView(PlayerView):
    throttle_classes = [PlayerThrottle, PasswordGuessThrottle, AccountChangeThrottle]

    @extend_schema(operation_id="get_me", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Your account"""
        player = self.player
        commitment = next_secret(player).commitment
        return Response({**show_player(player), "is_guest": player.is_guest, "next_commitment": commitment})

    @extend_schema(
        operation_id="erase_me",
        request=ErasureSerializer,
        responses={204: None},
        examples=[OpenApiExample("A registered player", EXAMPLE_PASSWORD, request_only=True)],
    )
    @refuses(WrongPassword, StaffAccount)
    @runs_in(Pool.PASSWORDS)
    @open_to_banned
    def delete(self, request: Request) -> Response:
        """Erase your account

        For good: coins and cards cannot be had back. Running matches are resigned and waiting ones cancelled.
        The ledger, payments and your opponents' matches stay, without your name. A banned player may do this too.
        """
        proof = self.validated_body(ErasureSerializer)
        if request.auth is None:  # a `data_token`, which comes only from signing in a moment ago
            proof["confirmation"] = issue_confirmation(self.player)
        erase_own_account(self.player, **proof)
        return Response(status=204)


class ExportThrottle(PlayerThrottle):
    scope, limit, period = "exports", 10, HOUR
    title = _("Exports by one player")
    counted_statuses = (200,)


class RefusedExportThrottle(PlayerThrottle):
    """An export is found to be large, and refused, only after a megabyte of it has been made."""

    scope, limit, period = "refused_exports", 30, 10 * MINUTE
    title = _("Refused exports by one player")
    counted_statuses = (503,)


@extend_schema(tags=["Accounts"])
class ExportView(PlayerView):
    throttle_classes = [PlayerThrottle, ExportThrottle, RefusedExportThrottle]

    @extend_schema(operation_id="export_me", responses=ExportSerializer)
    @runs_in(Pool.EXPORTS)
    @open_to_banned
    def get(self, request: Request) -> HttpResponseBase:
        """Everything stored about you

        Lists are whole, oldest first. A running match shows no more than it does anywhere else.
        An export over 1 MB is streamed, and you can download one such at a time. A banned player may do this too.
        """
        return export_response(self.player)
