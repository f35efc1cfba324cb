from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.cards.actions import find_hand
from collection.catalog.card import SIDES
from collection.catalog.lookups import SetsQuerySerializer, requested_set
from collection.catalog.serializers import EXAMPLE_BOOSTER_CODES
from collection.core.json import Json
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle, PlayerThrottle
from collection.core.views import PublicView

from ..actions import solver_jobs
from ..actions.play import MatchNotFinished, find_finished
from ..actions.sharing import find_replay
from ..ladder.formats import format_in_force
from ..models.formats import NO_FORMAT, HandFormat
from .serializers import BreachSerializer
from .throttles import AdviceThrottle

_COMPUTING = {"status": "computing"}
_ANALYSIS = {
    "moves": [{"ply": 0, "value": 4, "best_value": 5, "best": [{"card": "fairy", "sector": 3}]}],
    "losing_plies": [0],
}
_ADVICE = {
    "cards": EXAMPLE_BOOSTER_CODES,
    "weak_sides": [{"card": EXAMPLE_BOOSTER_CODES[2], "side": "left", "beaten_by": 0.875}],
    "points": {"mean": 0.78, "low": 0.765, "high": 0.795},
    "sectors": {"mean": 10.4, "low": 10.35, "high": 10.45},
}


@extend_schema_serializer(examples=[OpenApiExample("Ask again in a moment", _COMPUTING, status_codes=[202])])
class ComputingSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(help_text="Always `computing`.")


class BestMoveSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    sector = serializers.IntegerField()


class AnalysedMoveSerializer(serializers.Serializer[Any]):
    ply = serializers.IntegerField()
    value = serializers.IntegerField(help_text="The mover's final sectors in that game, with perfect play from here.")
    best_value = serializers.IntegerField()
    best = BestMoveSerializer(many=True, help_text="Every move that reaches `best_value`.")


@extend_schema_serializer(examples=[OpenApiExample("The first move of nine", _ANALYSIS)])
class AnalysisSerializer(serializers.Serializer[Any]):
    moves = AnalysedMoveSerializer(many=True)
    losing_plies = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        help_text="For each game begun, the move with which its loser gave a win away, or null.",
    )


class EstimateSerializer(serializers.Serializer[Any]):
    """A mean with its 95% interval."""

    mean = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class WeakSideSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    side = serializers.ChoiceField(SIDES)
    beaten_by = serializers.FloatField(help_text="The share of the starter deck that captures the card there.")


@extend_schema_serializer(examples=[OpenApiExample("Advice", _ADVICE)])
class AdviceSerializer(serializers.Serializer[Any]):
    cards = serializers.ListField(child=serializers.CharField())
    weak_sides = WeakSideSerializer(many=True, help_text="The weakest first.")
    points = EstimateSerializer(help_text="Per duel against a dealt hand: 1 for a win and a half for a draw.")
    sectors = EstimateSerializer(help_text="Of a duel's 18.")
    breach = BreachSerializer(
        required=False, allow_null=True, help_text="On a saved hand, while a format is in force: null if it fits."
    )


class AdviceQuerySerializer(serializers.Serializer[Any]):
    friendly = serializers.BooleanField(default=False, help_text="Ignore the season's format, as bots and friends do.")


def _answer(result: Json | None) -> Response:
    return Response(_COMPUTING, status=202, headers={"Retry-After": "1"}) if result is None else Response(result)


@extend_schema(tags=["Matches"])
class AnalysisView(PlayerView):
    @extend_schema(operation_id="get_analysis", responses={200: AnalysisSerializer, 202: ComputingSerializer})
    @refuses(MatchNotFinished)
    def get(self, request: Request, id: UUID) -> Response:
        """Analyse a finished match

        What each move kept and what was best, by exact search with both hands known.
        """
        return _answer(solver_jobs.analysis_of(find_finished(self.player, id)[0], self.player))


@extend_schema(tags=["Matches"])
class ReplayAnalysisView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="get_replay_analysis", responses={200: AnalysisSerializer, 202: ComputingSerializer})
    def get(self, request: Request, code: str) -> Response:
        """Analyse a shared match"""
        return _answer(solver_jobs.analysis_of(find_replay(code), AddressThrottle().get_key(request)))


@extend_schema(tags=["Hands"])
class BaseAdviceView(PlayerView):
    throttle_classes = [PlayerThrottle, AdviceThrottle]

    def hand_format(self) -> HandFormat:
        return NO_FORMAT if self.validated_query(AdviceQuerySerializer)["friendly"] else format_in_force(timezone.now())


class AdviceView(BaseAdviceView):
    @extend_schema(
        operation_id="get_advice",
        parameters=[AdviceQuerySerializer],
        responses={200: AdviceSerializer, 202: ComputingSerializer},
    )
    def get(self, request: Request, id: UUID) -> Response:
        """A hand's weak sides and expected score"""
        return _answer(solver_jobs.advice_on(find_hand(self.player, id).cards, self.player, self.hand_format()))


class SuggestionView(BaseAdviceView):
    @extend_schema(
        operation_id="get_suggestion",
        parameters=[SetsQuerySerializer, AdviceQuerySerializer],
        responses={200: AdviceSerializer, 202: ComputingSerializer},
    )
    @refuses(NotFound, solver_jobs.TooFewCards, solver_jobs.NoLegalHand)
    def get(self, request: Request) -> Response:
        """Suggest a hand

        From the cards that you may select, with at most one divine card and within the season's format, so that it is
        fit for the queue.
        """
        return _answer(solver_jobs.suggestion_for(self.player, requested_set(request), self.hand_format()))
