from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts import resets
from collection.accounts.credentials import BadCredentials
from collection.accounts.models import Player
from collection.accounts.serializers import show_player
from collection.accounts.suspension import Banned
from collection.accounts.throttles import SIGN_IN_THROTTLES, GuestThrottle, ResetGuessThrottle, SignUpThrottle
from collection.core.pools import Pool, runs_in
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle, PlayerThrottle
from collection.core.views import GameView, PublicView
from collection.usernames.availability import NameTaken

from . import actions
from .serializers import (
    LoginSerializer,
    RegistrationSerializer,
    ResetAccountSerializer,
    ResetLinkSerializer,
    ResetSerializer,
    SessionSerializer,
    show_session,
)


@extend_schema(tags=["Accounts"])
class RegisterView(GameView):
    throttle_classes = [PlayerThrottle, SignUpThrottle]
    permission_classes = ()

    @extend_schema(operation_id="register", request=RegistrationSerializer, responses={201: SessionSerializer})
    @refuses(NameTaken)
    @runs_in(Pool.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Sign up

        With a guest's token this upgrades that guest, who keeps the id and everything else.
        """
        caller = request.user if isinstance(request.user, Player) else None
        session = actions.sign_up(caller, **self.validated_body(RegistrationSerializer))
        return Response(show_session(session), status=201)


@extend_schema(tags=["Accounts"])
class GuestView(PublicView):
    throttle_classes = [GuestThrottle]

    @extend_schema(operation_id="enter_as_guest", request=None, responses={201: SessionSerializer})
    def post(self, request: Request) -> Response:
        """Enter as a guest

        A guest gets the welcome coins and can play. The token is a guest's only key, so keep it.
        """
        return Response(show_session(actions.create_guest()), status=201)


@extend_schema(tags=["Accounts"])
class LoginView(PublicView):
    throttle_classes = SIGN_IN_THROTTLES

    @extend_schema(operation_id="log_in", request=LoginSerializer, responses=SessionSerializer)
    @refuses(BadCredentials, Banned)
    @runs_in(Pool.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Log in"""
        return Response(show_session(actions.log_in(**self.validated_body(LoginSerializer))))


@extend_schema(tags=["Accounts"])
class ResetLinkView(PublicView):
    throttle_classes = [AddressThrottle, ResetGuessThrottle]

    @extend_schema(operation_id="check_reset_link", request=ResetLinkSerializer, responses=ResetAccountSerializer)
    @refuses(resets.DeadLink)
    def post(self, request: Request) -> Response:
        """Whose reset link this is

        Name the account before you ask for its new password. This does not use the link up.
        """
        return Response(show_player(resets.player_for_reset(self.validated_body(ResetLinkSerializer)["token"])))


@extend_schema(tags=["Accounts"])
class ResetView(PublicView):
    throttle_classes = [ResetGuessThrottle]

    @extend_schema(operation_id="reset_password", request=ResetSerializer, responses=SessionSerializer)
    @refuses(resets.DeadLink)
    @runs_in(Pool.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Reset a password

        A link works once, for an hour. This ends all of the account's tokens and gives a new one.
        """
        return Response(show_session(actions.reset_password(**self.validated_body(ResetSerializer))))
