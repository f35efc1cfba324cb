from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.accounts.models import Player
from collection.accounts.names import MAX_NAME_LENGTH, MIN_NAME_LENGTH, tidy_name, validate_name
from collection.accounts.serializers import EXAMPLE_PLAYER, PlayerSerializer, show_player
from collection.core.json import Json

from .actions import next_change_at


class TypedNameField(serializers.CharField):
    def __init__(self) -> None:
        # A name may arrive in decomposed Unicode, which is longer than the stored form.
        super().__init__(max_length=4 * MAX_NAME_LENGTH, help_text="A player's present name, in any case.")


class NewNameField(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(
            help_text=f"From {MIN_NAME_LENGTH} to {MAX_NAME_LENGTH} letters of any alphabet, digits, `.`, `_` or `-`. "
            "Unique regardless of case and Unicode form, and with е and ё as one letter. A name that looks like a "
            "taken or reserved one, or has a word that the site refuses, gets `name_taken` too."
        )

    def run_validation(self, data: Any = serializers.empty) -> str:
        name = tidy_name(super().run_validation(data))
        if "@" in name:
            raise serializers.ValidationError(
                _("Other players see your name, so it cannot be an e-mail address. The address has a field of its own.")
            )
        validate_name(name)
        return name


@extend_schema_serializer(examples=[OpenApiExample("A new name", {"username": "Иван_Царевич"})])
class NameChangeSerializer(serializers.Serializer[Any]):
    username = NewNameField()


@extend_schema_serializer(examples=[OpenApiExample("Иван", {**EXAMPLE_PLAYER, "next_change_at": None})])
class OwnNameSerializer(PlayerSerializer):
    next_change_at = serializers.DateTimeField(allow_null=True, help_text="Null if you can change the name now.")


def show_own_name(player: Player) -> Json:
    return {**show_player(player), "next_change_at": next_change_at(player)}
