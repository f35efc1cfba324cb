from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.accounts.serializers import EXAMPLE_PLAYER
from collection.signup.serializers import SessionSerializer
from collection.wallet.models import MAX_COINS_AT_ONCE

from .models.keys import MAX_ID_LENGTH

MAX_REASON_LENGTH = 200  # it is the ledger entry's note

_GRANT = {"player": EXAMPLE_PLAYER["id"], "coins": 500, "reference": "play:GPA.3312-0417", "reason": "500 coins"}


class ExternalIdField(serializers.CharField):
    """Compared exactly as it is sent. A whole number does for its digits."""

    def __init__(self, help_text: str) -> None:
        super().__init__(max_length=MAX_ID_LENGTH, trim_whitespace=False, help_text=help_text)

    def to_internal_value(self, data: Any) -> str:
        # A number too long for 64 bits is read as a float, and two such ids could round to the same one.
        if isinstance(data, float):
            self.fail("invalid")
        text = super().to_internal_value(data)
        if text.isspace():
            self.fail("blank")
        return text


@extend_schema_serializer(examples=[OpenApiExample("One of your users", {"external_id": "user-1742", "name": "Иван"})])
class OperatorLoginSerializer(serializers.Serializer[Any]):
    external_id = ExternalIdField("Your own id for the user. It must never pass to another person.")
    name = serializers.CharField(
        max_length=MAX_ID_LENGTH,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="What to name a new player after. It is changed as needed to be valid and free.",
    )
    confirm = serializers.BooleanField(
        default=False, help_text="Also give a `confirmation`. Ask only when the user has just proved who they are."
    )


@extend_schema_serializer(examples=[OpenApiExample("Session", {"token": "5f1c" * 16, "player": EXAMPLE_PLAYER})])
class OperatorSessionSerializer(SessionSerializer):
    confirmation = serializers.CharField(
        required=False, help_text="With `confirm`. For 10 minutes it does in place of the player's password."
    )


@extend_schema_serializer(examples=[OpenApiExample("A purchase in a store", _GRANT)])
class GrantSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=MAX_ID_LENGTH, help_text="The player's id in the game.")
    coins = serializers.IntegerField(
        min_value=-MAX_COINS_AT_ONCE, max_value=MAX_COINS_AT_ONCE, help_text="Not 0. Negative to take coins back."
    )
    reference = ExternalIdField("Your own name for this grant, such as the store's transaction id.")
    reason = serializers.CharField(
        max_length=MAX_REASON_LENGTH,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="For support. It is kept for good, so put nothing personal in it.",
    )

    def validate_coins(self, coins: int) -> int:
        if not coins:
            raise serializers.ValidationError(_("A grant of 0 coins would change nothing."))
        return coins
