"""A player's own password, address and tokens."""

from typing import cast
from uuid import UUID

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.core.pools import Pool, runs_in
from collection.core.refusals import refuses
from collection.core.throttling import PlayerThrottle
from collection.core.views import GameView, PublicView

from . import serializers
from .credentials import NotForGuests, WrongPassword, change_email, change_password
from .models import Player
from .resets import request_reset
from .throttles import AccountChangeThrottle, AddressResetThrottle, EmailResetThrottle, PasswordGuessThrottle
from .tokens import live_tokens, log_out, revoke_token


class PlayerView(GameView):
    """The base of every view that needs a token."""

    @property
    def player(self) -> Player:
        return cast(Player, self.request.user)


@extend_schema(tags=["Accounts"])
class PasswordView(PlayerView):
    throttle_classes = [PlayerThrottle, PasswordGuessThrottle, AccountChangeThrottle]

    @extend_schema(operation_id="change_password", request=serializers.PasswordChangeSerializer, responses={204: None})
    @refuses(WrongPassword, NotForGuests)
    @runs_in(Pool.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Change your password

        Ends every token but the one that the request carries. With a `confirmation` it can set a first password.
        """
        change_password(request.auth, **self.validated_body(serializers.PasswordChangeSerializer))
        return Response(status=204)


@extend_schema(tags=["Accounts"])
class EmailView(PlayerView):
    throttle_classes = [PlayerThrottle, PasswordGuessThrottle, AccountChangeThrottle]

    @extend_schema(operation_id="get_email", responses=serializers.EmailSerializer)
    def get(self, request: Request) -> Response:
        """Your e-mail address"""
        return Response({"email": self.player.email})

    @extend_schema(
        operation_id="change_email", request=serializers.EmailChangeSerializer, responses=serializers.EmailSerializer
    )
    @refuses(WrongPassword, NotForGuests)
    @runs_in(Pool.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Change your e-mail address

        Links for a reset that went to the old address stop working.
        """
        form = self.validated_body(serializers.EmailChangeSerializer)
        return Response({"email": change_email(self.player, form.pop("email") or "", **form)})


@extend_schema(tags=["Accounts"])
class TokensView(PlayerView):
    @extend_schema(operation_id="list_tokens", responses=serializers.TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your tokens

        One for each time that you logged in and have not logged out. Newest first.
        """
        return self.paginated(live_tokens(self.player), lambda token: serializers.show_token(token, request.auth))


@extend_schema(tags=["Accounts"])
class TokenView(PlayerView):
    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Revoke a token

        Its event streams close too.
        """
        revoke_token(self.player, id)
        return Response(status=204)


@extend_schema(tags=["Accounts"])
class LogoutView(PlayerView):
    @extend_schema(operation_id="log_out", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Log out

        Ends the token that the request carries, and no other.
        """
        log_out(request.auth)
        return Response(status=204)


@extend_schema(tags=["Accounts"])
class ResetRequestView(PublicView):
    throttle_classes = [AddressResetThrottle, EmailResetThrottle]

    @extend_schema(
        operation_id="request_password_reset", request=serializers.ResetRequestSerializer, responses={202: None}
    )
    def post(self, request: Request) -> Response:
        """Ask for a link that resets a password

        The answer is the same whether or not anyone has this address. The mail is in the request's language.
        """
        request_reset(language=get_language() or "en", **self.validated_body(serializers.ResetRequestSerializer))
        return Response(status=202)
