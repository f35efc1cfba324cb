from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.accounts.serializers import EXAMPLE_PASSWORD, ConfirmedSerializer, RetryKeyField
from collection.core.json import Json

from .models import TELEGRAM, Identity
from .providers import Provider, offered_providers, provider_of, title_of

MAX_PROOF_LENGTH = 16 * 1024

_IDENTITY = {
    "id": "5d0e8a52-7c1b-4f6e-9d3a-2b8c4e1f7a90",
    "provider": "google",
    "title": "Google",
    "subject": "108204268033311374519",
    "linked_at": "2026-01-15T18:04:05Z",
}
_PROVIDER = {"provider": "google"}
_NONCE = {"nonce": "Zk3vQ0h1bXlOb25jZQ.1vgT2d.n4Kp"}
_ID_TOKEN = {"id_token": "eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"}
_VERIFIER = {"code_verifier": "dBjf" * 11}
_INIT_DATA = {"init_data": f"user=%7B%22id%22%3A42%7D&auth_date=1768500245&hash={'c501' * 16}"}


def _example(name: str, value: Json) -> Any:
    return extend_schema_serializer(examples=[OpenApiExample(name, value)])


class ProviderField(serializers.CharField):
    def __init__(self, *, oidc_only: bool = True) -> None:
        super().__init__(max_length=30, help_text="A name from `GET /auth/providers`.")
        self.oidc_only = oidc_only

    def run_validation(self, *args: Any, **kwargs: Any) -> Provider:
        name = super().run_validation(*args, **kwargs)
        for provider in offered_providers():
            if provider.name == name and not (self.oidc_only and name == TELEGRAM):
                return provider
        raise serializers.ValidationError(_("This site does not offer that way to sign in."))


class InitDataField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_PROOF_LENGTH, help_text="The Mini App's `initData`, unchanged.", **options)


class IdTokenField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_PROOF_LENGTH, help_text="The issuer's ID token.", **options)


class NonceField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=200, help_text="From this server. Good for one use, in 10 minutes.", **options)


class SignInProviderSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="`telegram`, or the name of an OpenID Connect issuer.")
    title = serializers.CharField(help_text="What to call it.")
    button = serializers.BooleanField(help_text="Whether `POST /auth/oidc/authorize` takes it.")


@_example("Google", {"results": [{"name": "google", "title": "Google", "button": True}]})
class SignInProvidersSerializer(serializers.Serializer[Any]):
    results = SignInProviderSerializer(many=True)


def show_provider(provider: Provider) -> Json:
    return {"name": provider.name, "title": provider.title, "button": provider.has_button}


@_example("From a Mini App", _INIT_DATA)
class TelegramSignInSerializer(serializers.Serializer[Any]):
    init_data = InitDataField()
    retry_key = RetryKeyField()


@_example("Google", _PROVIDER | _ID_TOKEN | _NONCE)
class OidcSignInSerializer(serializers.Serializer[Any]):
    provider = ProviderField()
    id_token = IdTokenField()
    nonce = NonceField()
    retry_key = RetryKeyField()


@_example("Google", _PROVIDER)
class ProviderChoiceSerializer(serializers.Serializer[Any]):
    provider = ProviderField()


@_example("A nonce", _NONCE)
class NonceSerializer(serializers.Serializer[Any]):
    nonce = NonceField()


@_example("Google", {"url": "https://accounts.google.com/o/oauth2/v2/auth?…", "state": "Xq7L", **_NONCE, **_VERIFIER})
class AuthorizationSerializer(NonceSerializer):
    url = serializers.CharField(help_text="Where to send the browser.")
    state = serializers.CharField(help_text="Accept only an answer that brings this back.")
    code_verifier = serializers.CharField()


@_example("Google", {**_PROVIDER, "code": "4/0AQlEd8w", **_NONCE, **_VERIFIER})
class CodeExchangeSerializer(ProviderChoiceSerializer, NonceSerializer):
    code = serializers.CharField(max_length=4096, help_text="From the issuer's redirect.")
    code_verifier = serializers.CharField(max_length=128)


@_example("An ID token", _ID_TOKEN)
class IdTokenSerializer(serializers.Serializer[Any]):
    id_token = serializers.CharField()


@_example("Google", _PROVIDER | _ID_TOKEN | _NONCE)
class IdentityProofSerializer(serializers.Serializer[Any]):
    """Telegram needs `init_data`. Any other provider needs `id_token` and `nonce`."""

    provider = ProviderField(oidc_only=False)
    init_data = InitDataField(required=False)
    id_token = IdTokenField(required=False)
    nonce = NonceField(required=False)
    retry_key = RetryKeyField()

    def validate(self, attrs: Json) -> Json:
        needed = ["init_data"] if attrs["provider"].name == TELEGRAM else ["id_token", "nonce"]
        if missing := [name for name in needed if name not in attrs]:
            raise serializers.ValidationError({name: self.fields[name].error_messages["required"] for name in missing})
        return attrs


@_example("Confirmed", {"confirmation": f"{'7b0c' * 8}:1vgT2d:n4Kp"})
class ConfirmationSerializer(serializers.Serializer[Any]):
    confirmation = serializers.CharField(help_text="Send it in place of `password`, for the next 10 minutes.")


@_example("With the password", _PROVIDER | _ID_TOKEN | _NONCE | EXAMPLE_PASSWORD)
class IdentityLinkSerializer(IdentityProofSerializer, ConfirmedSerializer):
    """The proof is of the identity to link. The password or the confirmation is the player's."""


@_example("With the password", {"identity": _IDENTITY["id"], **EXAMPLE_PASSWORD})
class IdentityUnlinkSerializer(ConfirmedSerializer):
    identity = serializers.UUIDField(help_text="Its `id`.")


@_example("Google", _IDENTITY)
class IdentitySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    provider = serializers.CharField(
        allow_null=True,
        help_text="A name from `GET /auth/providers`, or `operator`. Null if the site no longer offers the provider.",
    )
    title = serializers.CharField(help_text="What to call the provider.")
    subject = serializers.CharField(help_text="Your id at the provider.")
    linked_at = serializers.DateTimeField()


@_example("One identity", {"results": [_IDENTITY], "has_password": False})
class IdentitiesSerializer(serializers.Serializer[Any]):
    results = IdentitySerializer(many=True)
    has_password = serializers.BooleanField()


def show_identity(identity: Identity) -> Json:
    provider = provider_of(identity.issuer)
    return {
        "id": str(identity.pk),
        "provider": provider.name if provider else None,
        "title": title_of(identity.issuer),
        "subject": identity.subject,
        "linked_at": identity.linked_at,
    }
