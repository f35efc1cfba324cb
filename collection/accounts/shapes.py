from typing import Any

from django.contrib.auth.password_validation import validate_password
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.api.shapes import Shape
from collection.api.views import Json

from .models import Player
from .names import LONGEST_NAME, SHORTEST_NAME, tidy_name, validate_name

LONGEST_PASSWORD = 256

EXAMPLE_PLAYER = {"id": "7b0c1f9e-52a4-4d0b-9a55-0e6f3c2d8a17", "username": "Иван"}
EXAMPLE_CREDENTIALS = {"username": "Иван", "password": "nine sectors, one lot"}


class AddressField(serializers.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)

    def to_internal_value(self, data: Any) -> str:
        # Before the validators, since a lower-cased domain can be longer.
        return Player.objects.normalize_email(super().to_internal_value(data))


def show_player(player: Player) -> Json:
    return {"id": str(player.pk), "username": player.username}


@extend_schema_serializer(examples=[OpenApiExample("Иван", EXAMPLE_CREDENTIALS)])
class LoginSerializer(Shape):
    # A name may arrive decomposed, and so longer than it is stored.
    username = serializers.CharField(max_length=4 * LONGEST_NAME)
    password = serializers.CharField(max_length=LONGEST_PASSWORD, trim_whitespace=False)


@extend_schema_serializer(examples=[OpenApiExample("Иван", EXAMPLE_CREDENTIALS)])
class RegistrationSerializer(Shape):
    username = serializers.CharField(
        help_text=f"From {SHORTEST_NAME} to {LONGEST_NAME} letters of any alphabet, digits, `.`, `_` or `-`. "
        "Unique regardless of case and Unicode form."
    )
    password = serializers.CharField(
        max_length=LONGEST_PASSWORD,
        trim_whitespace=False,
        help_text="At least 8 characters; not digits alone, and not one of the most common passwords.",
    )
    email = AddressField(required=False, allow_blank=True, allow_null=True)

    def validate_username(self, username: str) -> str:
        username = tidy_name(username)
        validate_name(username)
        return username

    def validate_password(self, password: str) -> str:
        validate_password(password)
        return password

    def validate_email(self, email: str | None) -> str:
        return email or ""


class PlayerSerializer(Shape):
    id = serializers.CharField()
    username = serializers.CharField()


@extend_schema_serializer(examples=[OpenApiExample("Session", {"token": "5f1c" * 16, "player": EXAMPLE_PLAYER})])
class SessionSerializer(Shape):
    token = serializers.CharField(help_text="Send as `Authorization: Bearer TOKEN`. Lasts 90 days from its last use.")
    player = PlayerSerializer()


@extend_schema_serializer(
    examples=[OpenApiExample("Me", {**EXAMPLE_PLAYER, "is_guest": False, "next_commitment": "42e6" * 16})]
)
class MeSerializer(PlayerSerializer):
    is_guest = serializers.BooleanField()
    next_commitment = serializers.CharField(help_text="SHA-256 of the secret that your next draw will use.")
