from contextlib import suppress

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import AuthenticationFailed, NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.models import Player
from collection.accounts.suspension import Banned, open_to_banned
from collection.accounts.throttles import SignInThrottle
from collection.accounts.tokens import TokenEnded
from collection.core.pools import Pool, runs_in
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle, PlayerThrottle
from collection.core.views import GameView, PublicView

from ...serializers import SessionSerializer, show_session
from .. import serializers
from ..actions import NotForStaff, sign_in
from ..oidc.code_flow import begin_authorization, exchange_code
from ..oidc.id_tokens import check_id_token, issue_nonce
from ..proofs import BadProof, Proof
from ..providers import Provider, offered_providers
from ..telegram import SIGN_IN_WITHIN, check_init_data


class NotOffered(NotFound):
    default_detail = _("This site does not offer that way to sign in.")


def _require(setting: object) -> None:
    if not setting:
        raise NotOffered


def _with_button(provider: Provider) -> Provider:
    if not provider.has_button:
        raise ValidationError({"provider": [NotOffered.default_detail]})
    return provider


@extend_schema(tags=["Sign-in"])
class ProvidersView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="get_sign_in_providers", responses=serializers.SignInProvidersSerializer)
    def get(self, request: Request) -> Response:
        """The providers that players can sign in with"""
        return Response({"results": [serializers.show_provider(provider) for provider in offered_providers()]})


class SignInView(GameView):
    permission_classes = ()
    throttle_classes = [PlayerThrottle, SignInThrottle]

    def perform_authentication(self, request: Request) -> None:
        """A token that has ended does not stand in the way of signing in again."""
        with suppress(AuthenticationFailed, Banned, TokenEnded):
            super().perform_authentication(request)

    def answer(self, proof: Proof, retry_key: str) -> Response:
        caller = self.request.user if isinstance(self.request.user, Player) else None
        return Response(show_session(sign_in(proof, caller, retry_key)))


@extend_schema(tags=["Sign-in"])
class TelegramView(SignInView):
    @extend_schema(
        operation_id="sign_in_with_telegram", request=serializers.TelegramSignInSerializer, responses=SessionSerializer
    )
    @refuses(BadProof, Banned, NotForStaff, NotOffered)
    @open_to_banned
    def post(self, request: Request) -> Response:
        """Sign in from a Telegram Mini App

        The first time, this makes a player, or upgrades the guest whose token it carries. The data are good for an
        hour. Anyone can put their own in a link, so ask before you send them with a guest's token.
        """
        _require(settings.TELEGRAM_BOT_TOKEN)
        body = self.validated_body(serializers.TelegramSignInSerializer)
        return self.answer(check_init_data(body["init_data"], SIGN_IN_WITHIN), body.get("retry_key", ""))


@extend_schema(tags=["Sign-in"])
class OidcView(SignInView):
    @extend_schema(
        operation_id="sign_in_with_oidc", request=serializers.OidcSignInSerializer, responses=SessionSerializer
    )
    @refuses(BadProof, Banned, NotForStaff, NotOffered)
    @runs_in(Pool.ISSUERS)
    @open_to_banned
    def post(self, request: Request) -> Response:
        """Sign in with an ID token

        The first time, this makes a player, or upgrades the guest whose token it carries.
        """
        _require(settings.OIDC_PROVIDERS)
        body = self.validated_body(serializers.OidcSignInSerializer)
        return self.answer(check_id_token(body["provider"], body["id_token"], body["nonce"]), body.get("retry_key", ""))


@extend_schema(tags=["Sign-in"])
class NonceView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(
        operation_id="issue_nonce", request=serializers.ProviderChoiceSerializer, responses=serializers.NonceSerializer
    )
    @refuses(NotOffered)
    def post(self, request: Request) -> Response:
        """Get a nonce

        For an app that gets the ID token by itself. Pass the nonce to the issuer unchanged.
        """
        _require(settings.OIDC_PROVIDERS)
        return Response({"nonce": issue_nonce(self.validated_body(serializers.ProviderChoiceSerializer)["provider"])})


@extend_schema(tags=["Sign-in"])
class AuthorizeView(PublicView):
    throttle_classes = [SignInThrottle]

    @extend_schema(
        operation_id="begin_authorization",
        request=serializers.ProviderChoiceSerializer,
        responses=serializers.AuthorizationSerializer,
    )
    @refuses(NotOffered)
    @runs_in(Pool.ISSUERS)
    def post(self, request: Request) -> Response:
        """Begin a sign-in in the browser

        Keep the answer in the tab, and go to its `url`. The issuer sends the browser back to `/sign-in/PROVIDER`.
        """
        _require(settings.OIDC_PROVIDERS)
        provider = self.validated_body(serializers.ProviderChoiceSerializer)["provider"]
        return Response(begin_authorization(_with_button(provider))._asdict())


@extend_schema(tags=["Sign-in"])
class ExchangeView(PublicView):
    throttle_classes = [SignInThrottle]

    @extend_schema(
        operation_id="exchange_code",
        request=serializers.CodeExchangeSerializer,
        responses=serializers.IdTokenSerializer,
    )
    @refuses(BadProof, NotOffered)
    @runs_in(Pool.ISSUERS)
    def post(self, request: Request) -> Response:
        """Exchange the issuer's code for an ID token

        This signs nobody in, and leaves the nonce unused.
        """
        _require(settings.OIDC_PROVIDERS)
        body = self.validated_body(serializers.CodeExchangeSerializer)
        return Response({"id_token": exchange_code(_with_button(body.pop("provider")), **body)})
