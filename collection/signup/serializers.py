from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.accounts import serializers as accounts
from collection.accounts.names import MAX_NAME_LENGTH
from collection.core.json import Json
from collection.usernames.serializers import NewNameField

from .actions import Session


@extend_schema_serializer(examples=[OpenApiExample("Иван", accounts.EXAMPLE_CREDENTIALS)])
class LoginSerializer(serializers.Serializer[Any]):
    # A name may arrive in decomposed Unicode, which is longer than the stored form.
    username = serializers.CharField(max_length=4 * MAX_NAME_LENGTH)
    password = accounts.PasswordField()
    retry_key = accounts.RetryKeyField()


@extend_schema_serializer(examples=[OpenApiExample("Иван", accounts.EXAMPLE_CREDENTIALS)])
class RegistrationSerializer(serializers.Serializer[Any]):
    username = NewNameField()
    password = accounts.NewPasswordField()
    email = accounts.AddressField(required=False, allow_blank=True, allow_null=True)
    retry_key = accounts.RetryKeyField()

    def validate_email(self, email: str | None) -> str:
        return email or ""


@extend_schema_serializer(
    examples=[OpenApiExample("Session", {"token": "5f1c" * 16, "player": accounts.EXAMPLE_PLAYER})]
)
class SessionSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Send as `Authorization: Bearer TOKEN`. Lasts 90 days from its last use.")
    player = accounts.PlayerSerializer()


def show_session(session: Session) -> Json:
    return {"token": session.token, "player": accounts.show_player(session.player)}


@extend_schema_serializer(
    examples=[OpenApiExample("Me", {**accounts.EXAMPLE_PLAYER, "is_guest": False, "next_commitment": "42e6" * 16})]
)
class MeSerializer(accounts.PlayerSerializer):
    is_guest = serializers.BooleanField()
    next_commitment = serializers.CharField(help_text="SHA-256 of the secret that your next draw will use.")


_EXAMPLE_LINK = {"token": f"{'7b0c' * 8}-d1x9k2-{'3fa8' * 8}"}


@extend_schema_serializer(examples=[OpenApiExample("From the link", _EXAMPLE_LINK)])
class ResetLinkSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(max_length=200, help_text="What follows `/#/reset/` in the link.")


@extend_schema_serializer(examples=[OpenApiExample("Иван", accounts.EXAMPLE_PLAYER)])
class ResetAccountSerializer(accounts.PlayerSerializer):
    """The account that a reset link is for."""


@extend_schema_serializer(examples=[OpenApiExample("From the link", _EXAMPLE_LINK | accounts.EXAMPLE_PASSWORD)])
class ResetSerializer(ResetLinkSerializer):
    password = accounts.NewPasswordField()
    retry_key = accounts.RetryKeyField()
