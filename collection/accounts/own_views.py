"""A player's own password, address and tokens."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collection.core.refusals import refuses
from collection.core.views import PlayerView

from .credentials import NotForGuests, WrongPassword, change_email, change_password
from .serializers import EmailChangeSerializer, EmailSerializer, PasswordChangeSerializer, TokenSerializer, show_token
from .tokens import live_tokens, revoke_token


@extend_schema(tags=["Accounts"])
class PasswordView(PlayerView):
    replayable = False

    @extend_schema(operation_id="change_password", request=PasswordChangeSerializer, responses={204: None})
    @refuses(WrongPassword, NotForGuests)
    def post(self, request: Request) -> Response:
        """Change your password

        Ends every token but the one that the request carries.
        """
        change_password(request.auth, **self.read(PasswordChangeSerializer))
        return Response(status=204)


@extend_schema(tags=["Accounts"])
class EmailView(PlayerView):
    replayable = False

    @extend_schema(operation_id="get_email", responses=EmailSerializer)
    def get(self, request: Request) -> Response:
        """Your e-mail address"""
        return Response({"email": self.player.email})

    @extend_schema(operation_id="change_email", request=EmailChangeSerializer, responses=EmailSerializer)
    @refuses(WrongPassword, NotForGuests)
    def post(self, request: Request) -> Response:
        """Change your e-mail address

        Links for a reset that went to the old address stop working.
        """
        form = self.read(EmailChangeSerializer)
        return Response({"email": change_email(self.player, form["password"], form["email"] or "")})


@extend_schema(tags=["Accounts"])
class TokensView(PlayerView):
    @extend_schema(operation_id="list_tokens", responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your tokens

        One for each time that you logged in and have not logged out. Newest first.
        """
        return self.page(live_tokens(self.player), lambda token: show_token(token, request.auth))


@extend_schema(tags=["Accounts"])
class TokenView(PlayerView):
    @extend_schema(operation_id="revoke_token", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Revoke a token

        Its event streams close too.
        """
        revoke_token(self.player, id)
        return Response(status=204)
