from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers

from collection.accounts.serializers import PlayerSerializer
from collection.catalog.card import MAX_CODE_LENGTH
from collection.catalog.serializers import CardSerializer
from collection.core.filters import RepeatableField
from collection.draws.serializers import EXAMPLE_DRAW_INPUT, ContributionSerializer, DrawInputSerializer

from ..engine import SECTORS
from ..models import Ending, Format, Level, Mode, Opponent, Outcome, Status
from ..models.stakes import Unpaid, Unrated
from ..models.terms import DEFAULT_TURN_SECONDS, MAX_TURN_SECONDS, MIN_TURN_SECONDS
from . import examples


class PlacedSerializer(serializers.Serializer[Any]):
    card = CardSerializer()
    owner = serializers.IntegerField(help_text="A seat.")


class BoardField(serializers.ListField):
    pass  # the reference describes it through BoardExtension


class ClashSerializer(serializers.Serializer[Any]):
    sector = serializers.IntegerField(help_text="Where the defending card lies.")
    attack = serializers.IntegerField(help_text="The played card's value on the touching side, without the bonus.")
    bonus = serializers.IntegerField(help_text="1 against a hostile race, unless the attack is 10 already.")
    defence = serializers.IntegerField()
    captured = serializers.BooleanField(help_text="Whether attack + bonus is greater than defence.")


class MoveSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    card = serializers.CharField()
    sector = serializers.IntegerField()
    clashes = ClashSerializer(many=True, help_text="One for each adjacent card that the opponent owned.")


class SeatSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer(allow_null=True)
    erased = serializers.BooleanField(help_text="Whether the player's account is erased. Its name then means nothing.")
    bot = serializers.CharField(allow_null=True, help_text="Its level, if a bot sits here.")
    hand = CardSerializer(many=True, allow_null=True, help_text="Cards not yet played; null if hidden or undealt.")


class GameSerializer(serializers.Serializer[Any]):
    first = serializers.IntegerField()
    board = BoardField(child=PlacedSerializer(allow_null=True), help_text="Nine sectors in reading order.")
    score = serializers.ListField(child=serializers.IntegerField(), help_text="Sectors, by seat.")


class ResultSerializer(serializers.Serializer[Any]):
    winner = serializers.IntegerField(allow_null=True, help_text="A seat; null in a drawn duel.")
    reason = serializers.ChoiceField(Ending.choices)


class MatchProofSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    kind = serializers.CharField(help_text="Always `match`.")
    contributions = ContributionSerializer(many=True)
    deck = serializers.ListField(child=serializers.CharField(), help_text="The starter cards, sorted by code.")
    chosen = serializers.ListField(child=serializers.BooleanField(), help_text="By seat: came with a chosen hand.")


class RewardSerializer(serializers.Serializer[Any]):
    coins = serializers.IntegerField()
    rating_before = serializers.IntegerField(allow_null=True, help_text="Null unless the match was rated.")
    rating_after = serializers.IntegerField(allow_null=True, help_text="Unchanged for the winner of a walkover.")


class RematchSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="The new match. You can fetch it once you have a seat in it.")
    offered_by = serializers.IntegerField(help_text="A seat of this match.")
    expires_at = serializers.DateTimeField(allow_null=True, help_text="When the offer lapses; null once accepted.")


class BreachSerializer(serializers.Serializer[Any]):
    """Why the season's format does not allow a hand. The refusal `illegal_hand` has the same members."""

    code = serializers.CharField(help_text="Always `illegal_hand`.")
    detail = serializers.CharField(help_text="For the player, in their language.")
    cards = serializers.ListField(child=serializers.CharField(), help_text="Those of sets that are not allowed.")
    sum = serializers.IntegerField(help_text="Of the hand's values.")
    budget = serializers.IntegerField(allow_null=True)
    excess = serializers.IntegerField(help_text="How far the sum is over the budget, or 0.")


class SentChallengeSerializer(serializers.Serializer[Any]):
    to = PlayerSerializer()
    declined = serializers.BooleanField(help_text="Whether that is why the match is cancelled.")


class TermsSerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(Mode.choices)
    format = serializers.ChoiceField(Format.choices)
    open_hands = serializers.BooleanField()
    turn_seconds = serializers.IntegerField()


@extend_schema_serializer(examples=[OpenApiExample("Invite", examples.INVITE)])
class InviteSerializer(TermsSerializer):
    host = PlayerSerializer()


@extend_schema_serializer(
    examples=[
        OpenApiExample("Waiting for a friend", examples.WAITING, status_codes=[201]),
        OpenApiExample("After the first move", examples.PLAYING, status_codes=[200]),
    ]
)
class MatchSerializer(TermsSerializer):
    id = serializers.CharField()
    version = serializers.IntegerField(help_text="Grows with every change.")
    status = serializers.ChoiceField(Status.choices)
    opponent = serializers.ChoiceField(Opponent.choices)
    rated = serializers.BooleanField()
    unrated_reason = serializers.ChoiceField(
        Unrated.choices,
        allow_null=True,
        help_text="Why the match leaves your rating alone, as soon as that is known. More reasons may be added.",
    )
    unpaid_reason = serializers.ChoiceField(
        Unpaid.choices,
        allow_null=True,
        help_text="Why the match pays you nothing, as soon as that is known. More reasons may be added.",
    )
    weak_hand = serializers.BooleanField(
        help_text="A warning in the extended queue, until the duel ends: your hand is dealt, or no stronger than that."
    )
    release = serializers.IntegerField(help_text="The version of the catalog that the match is played with.")
    moved_to = serializers.CharField(
        allow_null=True, help_text="On a cancelled ticket: the match that you were paired into."
    )
    dropped = BreachSerializer(
        allow_null=True, help_text="On a ticket that was cancelled because its hand became illegal."
    )
    invite_code = serializers.CharField(allow_null=True, help_text="For the creator, while waiting.")
    invite_url = serializers.CharField(allow_null=True, help_text="Opens that invite in the browser game.")
    created_at = serializers.DateTimeField()
    you = serializers.IntegerField(allow_null=True, help_text="Your seat; null in a shared replay.")
    first = serializers.IntegerField(allow_null=True, help_text="The seat that won the lot.")
    turn = serializers.IntegerField(allow_null=True, help_text="The seat to move; null unless playing.")
    ply = serializers.IntegerField(help_text="Moves made in the whole match.")
    deadline = serializers.DateTimeField(allow_null=True, help_text="When the turn runs out; null if no clock runs.")
    seats = SeatSerializer(many=True, help_text="Always two. The creator has seat 0.")
    board = BoardField(child=PlacedSerializer(allow_null=True), help_text="Nine sectors in reading order.")
    score = serializers.ListField(
        child=serializers.IntegerField(), help_text="Sectors by seat, summed over the match's games."
    )
    moves = MoveSerializer(many=True)
    result = ResultSerializer(allow_null=True)
    games = GameSerializer(many=True, help_text="Each game begun.")
    deals = serializers.ListField(
        child=serializers.ListField(child=CardSerializer(many=True)),
        allow_null=True,
        help_text="Once finished: per game begun, per seat, five cards in dealt order.",
    )
    proof = MatchProofSerializer(allow_null=True, help_text="Once finished.")
    reward = RewardSerializer(allow_null=True, help_text="Once finished: what the match brought you.")
    challenge = SentChallengeSerializer(allow_null=True, help_text="On a challenge of yours that has not begun.")
    rematch = RematchSerializer(allow_null=True, help_text="Once offered, unless it was declined or has expired.")


def sector_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=SECTORS[0], max_value=SECTORS[-1], help_text="In reading order.")


class EntrantSerializer(DrawInputSerializer):
    hand = serializers.CharField(
        required=False,
        allow_null=True,
        max_length=64,
        help_text="A saved hand's id, in extended mode. Without one you are dealt starter cards.",
    )


class NewTermsSerializer(EntrantSerializer):
    mode = serializers.ChoiceField(Mode.choices, default=Mode.BASIC.value)
    format = serializers.ChoiceField(Format.choices, default=Format.SINGLE.value)
    open_hands = serializers.BooleanField(default=False)
    turn_seconds = serializers.IntegerField(
        min_value=MIN_TURN_SECONDS, max_value=MAX_TURN_SECONDS, default=DEFAULT_TURN_SECONDS
    )


@extend_schema_serializer(
    examples=[
        OpenApiExample("A basic match with a friend", {"opponent": "invite", **EXAMPLE_DRAW_INPUT}),
        OpenApiExample("With a chosen hand", examples.NEW_EXTENDED),
        OpenApiExample("Against a bot", {"opponent": "bot", "level": "hard", **EXAMPLE_DRAW_INPUT}),
        OpenApiExample("A rated duel with a stranger", {"opponent": "queue", **EXAMPLE_DRAW_INPUT}),
    ]
)
class NewMatchSerializer(NewTermsSerializer):
    opponent = serializers.ChoiceField(Opponent.choices)
    level = serializers.ChoiceField(
        Level.choices, required=False, allow_null=True, help_text="A bot's; `normal` if left out."
    )
    replace = serializers.BooleanField(
        default=False, help_text="For the queue: withdraw a ticket of yours that has another mode or hand."
    )


@extend_schema_serializer(
    examples=[OpenApiExample("Join", {"invite_code": examples.INVITE_CODE, **EXAMPLE_DRAW_INPUT})]
)
class JoinSerializer(EntrantSerializer):
    invite_code = serializers.CharField(max_length=64, help_text="Case, spaces and dashes do not matter.")


@extend_schema_serializer(examples=[OpenApiExample("Move", {"card": "zombie", "sector": 7, "ply": 1})])
class NewMoveSerializer(serializers.Serializer[Any]):
    card = serializers.CharField(max_length=MAX_CODE_LENGTH, help_text="The code of a card in your hand.")
    sector = sector_field()
    ply = serializers.IntegerField(min_value=0, help_text="The match's `ply` as you saw it.")


@extend_schema_serializer(examples=[OpenApiExample("A checkable deal", EXAMPLE_DRAW_INPUT)])
class NewRematchSerializer(EntrantSerializer):
    pass


class HistoryQuerySerializer(serializers.Serializer[Any]):
    status = RepeatableField(child=serializers.ChoiceField(Status.choices))
    opponent = RepeatableField(child=serializers.ChoiceField(Opponent.choices))
    mode = RepeatableField(child=serializers.ChoiceField(Mode.choices))
    format = RepeatableField(child=serializers.ChoiceField(Format.choices))
    rated = RepeatableField(child=serializers.BooleanField(allow_null=True))
    outcome = RepeatableField(child=serializers.ChoiceField(Outcome.choices), help_text="For you.")
    turn = serializers.ChoiceField(
        ["mine"], required=False, help_text="The running matches that wait for your move, soonest deadline first."
    )
    rematch = serializers.ChoiceField(
        ["offered"], required=False, help_text="The finished matches whose opponent is offering you a rematch."
    )


class LoreQuerySerializer(serializers.Serializer[Any]):
    lore = serializers.BooleanField(default=True, help_text="`false` leaves each card's `lore` empty, to save traffic.")
