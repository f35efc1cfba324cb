from typing import Any, cast

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import issue_confirmation
from collection.accounts.suspension import Banned
from collection.core.refusals import refuses
from collection.core.throttling import MINUTE, Throttle
from collection.core.views import GameView
from collection.signup.identities.actions import NotForStaff, sign_in
from collection.signup.identities.models import OPERATOR
from collection.signup.identities.proofs import Proof
from collection.signup.serializers import show_session
from collection.wallet.grants import NoWallet
from collection.wallet.serializers import WalletSerializer

from .grants import BalanceLimit, NoSuchPlayer, ReferenceReused, grant
from .keys import RightRequired, ServerKeyAuthentication
from .models import Right, ServerKey
from .serializers import GrantSerializer, OperatorLoginSerializer, OperatorSessionSerializer

_REPLAYED = OpenApiParameter(
    "Idempotent-Replayed", str, "header", description="`true` if this grant had been made already.", response=[200]
)


class HasRight(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        """Raises in place of returning False, so that the answer can name the right."""
        if view.right not in view.key.rights:
            raise RightRequired(right=view.right.value)
        return True


class ServerKeyThrottle(Throttle):
    scope, limit, period = "operator_requests", 12_000, MINUTE
    title = _("Requests with one server key")

    def get_key(self, request: HttpRequest) -> str:
        assert isinstance(request, Request)
        return str(request.auth.pk)


class OperatorView(GameView):
    """The base of every view that needs a server key. A player's token does not open it."""

    authentication_classes = [ServerKeyAuthentication]
    permission_classes = [HasRight]
    throttle_classes = [ServerKeyThrottle]
    right: Right

    @property
    def key(self) -> ServerKey:
        return cast(ServerKey, self.request.auth)


@extend_schema(tags=["Operator"])
class SessionsView(OperatorView):
    right = Right.SESSIONS

    @extend_schema(
        operation_id="operator_session", request=OperatorLoginSerializer, responses=OperatorSessionSerializer
    )
    @refuses(RightRequired, Banned, NotForStaff)
    def post(self, request: Request) -> Response:
        """Sign one of your own users in

        Needs a server key with the right `sessions`. The same `external_id` always gives the same player, who is made
        on first use. Pass the token on to the user's app.
        """
        form = self.validated_body(OperatorLoginSerializer)
        # A fresh proof gets a banned player the `data_token`, which erases the account with no more proof.
        proof = Proof(OPERATOR, form["external_id"], form.get("name") or "", is_fresh=form["confirm"])
        session = sign_in(proof)
        confirmation = {"confirmation": issue_confirmation(session.player)} if form["confirm"] else {}
        return Response(show_session(session) | confirmation)


@extend_schema(tags=["Operator"])
class GrantsView(OperatorView):
    right = Right.GRANTS

    @extend_schema(
        operation_id="operator_grant", request=GrantSerializer, responses=WalletSerializer, parameters=[_REPLAYED]
    )
    @refuses(RightRequired, NoSuchPlayer, NoWallet, BalanceLimit, ReferenceReused)
    def post(self, request: Request) -> Response:
        """Grant coins, or take them back

        Needs a server key with the right `grants`. Each `reference` is acted on once, for good, so it is safe to retry.
        Negative `coins` reverses a purchase, also below zero, and needs a reference of its own.
        The answer is the player's balance now.
        """
        form = self.validated_body(GrantSerializer)
        granted = grant(self.key, form["player"], form["coins"], form["reference"], form.get("reason") or "")
        headers = {"Idempotent-Replayed": "true"} if granted.is_repeat else None
        return Response({"balance": granted.balance}, headers=headers)
