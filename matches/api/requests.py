from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.catalog.card import MAX_CODE_LENGTH
from collection.draws.serializers import EXAMPLE_PLEDGE, PledgeSerializer

from ..engine import SECTORS
from ..models import Format, Level, Mode, Opponent, Outcome, Status
from ..models.terms import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, MIN_TURN_SECONDS
from . import examples


def sector_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=SECTORS[0], max_value=SECTORS[-1], help_text="In reading order.")


class EntrantSerializer(PledgeSerializer):
    hand = serializers.CharField(
        required=False,
        allow_null=True,
        max_length=64,
        help_text="A saved hand's id, in extended mode. Without one you are dealt starter cards.",
    )


@extend_schema_serializer(
    examples=[
        OpenApiExample("A basic match with a friend", examples.NEW_BASIC),
        OpenApiExample("With a chosen hand", examples.NEW_EXTENDED),
        OpenApiExample("Against a bot", examples.NEW_BOT),
        OpenApiExample("A rated duel with a stranger", examples.NEW_TICKET),
    ]
)
class NewMatchSerializer(EntrantSerializer):
    opponent = serializers.ChoiceField(Opponent.choices)
    mode = serializers.ChoiceField(Mode.choices, default=Mode.BASIC.value)
    format = serializers.ChoiceField(Format.choices, default=Format.SINGLE.value)
    level = serializers.ChoiceField(
        Level.choices, required=False, allow_null=True, help_text="A bot's; `normal` if left out."
    )
    open_hands = serializers.BooleanField(default=False)
    turn_seconds = serializers.IntegerField(
        min_value=MIN_TURN_SECONDS, max_value=MAX_TURN_SECONDS, default=DEFAULT_TURN_SECONDS
    )


@extend_schema_serializer(examples=[OpenApiExample("Join", {"invite_code": examples.INVITE_CODE, **EXAMPLE_PLEDGE})])
class JoinSerializer(EntrantSerializer):
    invite_code = serializers.CharField(max_length=64, help_text="Case, spaces and dashes do not matter.")


@extend_schema_serializer(examples=[OpenApiExample("Move", {"card": "zombie", "sector": 7, "ply": 1})])
class NewMoveSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=MAX_CODE_LENGTH, help_text="The code of a card in your hand.")
    sector = sector_field()
    ply = serializers.IntegerField(min_value=0, help_text="The match's `ply` as you saw it.")


@extend_schema_serializer(examples=[OpenApiExample("A checkable deal", EXAMPLE_PLEDGE)])
class NewRematchSerializer(EntrantSerializer):
    pass


class HistoryQuerySerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.choices, required=False)
    opponent = serializers.ChoiceField(Opponent.choices, required=False)
    mode = serializers.ChoiceField(Mode.choices, required=False)
    format = serializers.ChoiceField(Format.choices, required=False)
    rated = serializers.BooleanField(required=False, allow_null=True)
    outcome = serializers.ChoiceField(Outcome.choices, required=False, help_text="For you.")
