from typing import Any

from django.contrib.auth.password_validation import validate_password
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from knox.models import AuthToken
from rest_framework import serializers

from collection.core.json import Json
from collection.core.models import MAX_KEY_LENGTH

from .addresses import validate_deliverable
from .models import Player
from .tokens import last_use, token_id

MAX_PASSWORD_LENGTH = 256
MIN_RETRY_KEY_LENGTH = 16

EXAMPLE_PLAYER = {"id": "7b0c1f9e-52a4-4d0b-9a55-0e6f3c2d8a17", "username": "Иван"}
EXAMPLE_CREDENTIALS = {"username": "Иван", "password": "nine sectors, one lot"}
EXAMPLE_EMAIL = {"email": "ivan@example.com"}
EXAMPLE_PASSWORD = {"password": EXAMPLE_CREDENTIALS["password"]}
EXAMPLE_TOKEN = {
    "id": "e3b7a1c0-94d2-6f58-0b1e-7c4a9d2f6e83",
    "created_at": "2026-01-15T18:04:05Z",
    "last_used_at": "2026-02-01T09:30:00Z",
    "current": True,
}


class AddressField(serializers.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)
        self.validators.append(validate_deliverable)

    def to_internal_value(self, data: Any) -> str:
        # Done before the validators run, because lower-casing a domain can make it longer.
        return Player.objects.normalize_email(super().to_internal_value(data))


class PasswordField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False, **options)


class NewPasswordField(PasswordField):
    def __init__(self) -> None:
        super().__init__(help_text="At least 8 characters; not digits alone, and not one of the most common passwords.")
        self.validators.append(validate_password)


class RetryKeyField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            min_length=MIN_RETRY_KEY_LENGTH,
            max_length=MAX_KEY_LENGTH,
            help_text="Makes a retry safe, in place of an `Idempotency-Key`. Use a new random key for each request, "
            "and the same one to retry it.",
        )


class ConfirmationField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, max_length=200, help_text="In place of `password`: see `POST /me/confirm`.")


class ConfirmedSerializer(serializers.Serializer[Any]):
    # The base of a request for which the token is not enough.
    password = PasswordField(required=False, help_text="The present one. Required unless there is a `confirmation`.")
    confirmation = ConfirmationField()

    def to_internal_value(self, data: Any) -> Any:
        self.fields["password"].required = not (isinstance(data, dict) and "confirmation" in data)
        return super().to_internal_value(data)


def show_player(player: Player) -> Json:
    """Every name that another player sees goes through here, which hides a banned one."""
    return {"id": str(player.pk), "username": player.public_name}


class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    username = serializers.CharField()


@extend_schema_serializer(
    examples=[OpenApiExample("A new password", {**EXAMPLE_PASSWORD, "new_password": "five cards, four sides"})]
)
class PasswordChangeSerializer(ConfirmedSerializer):
    new_password = NewPasswordField()
    retry_key = RetryKeyField()


@extend_schema_serializer(examples=[OpenApiExample("Address", EXAMPLE_EMAIL)])
class EmailSerializer(serializers.Serializer[Any]):
    email = serializers.CharField(allow_blank=True, help_text="Empty if there is none.")


@extend_schema_serializer(examples=[OpenApiExample("A new address", EXAMPLE_PASSWORD | EXAMPLE_EMAIL)])
class EmailChangeSerializer(ConfirmedSerializer):
    email = AddressField(allow_blank=True, allow_null=True, help_text="Empty to have none.")


@extend_schema_serializer(examples=[OpenApiExample("Address", EXAMPLE_EMAIL)])
class ResetRequestSerializer(serializers.Serializer[Any]):
    email = AddressField()
    retry_key = RetryKeyField()


@extend_schema_serializer(examples=[OpenApiExample("This device", EXAMPLE_TOKEN)])
class TokenSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(help_text="Up to an hour early.")
    current = serializers.BooleanField(help_text="Whether this request carries it.")


def show_token(token: AuthToken, current: AuthToken | None) -> Json:
    return {
        "id": str(token_id(token)),
        "created_at": token.created,
        "last_used_at": last_use(token),
        "current": token == current,
    }
