from uuid import UUID

from django.db.models import F
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.credentials import NotForGuests
from collection.core.idempotency import idempotent
from collection.core.refusals import refuses
from collection.core.throttling import PlayerThrottle
from collection.draws.actions import StaleCommitment
from collection.draws.serializers import EXAMPLE_DRAW_INPUT
from collection.usernames.lookups import find_player
from collection.usernames.serializers import TypedNameField

from ..actions import challenges, lobby
from ..actions.blocks import PlayerBlocked
from ..actions.queue import AlreadyPlaying
from ..actions.short_clocks import HostBusy
from ..history import challenges_to
from ..models import Status
from ..models.terms import Terms
from ..state import load_matches
from ..visibility import show_challenge
from . import examples
from .matches import BaseMatchView
from .serializers import EntrantSerializer, InviteSerializer, MatchSerializer, NewTermsSerializer
from .throttles import ChallengeThrottle, PairChallengeThrottle

_CHALLENGE = {"id": examples.WAITING["id"], **examples.INVITE, "expires_at": "2026-01-16T18:04:05Z"}


@extend_schema_serializer(examples=[OpenApiExample("From Иван", _CHALLENGE)])
class ChallengeSerializer(InviteSerializer):
    id = serializers.CharField(help_text="Also the match's.")
    expires_at = serializers.DateTimeField()


@extend_schema_serializer(
    examples=[OpenApiExample("Five minutes a turn", {"username": "maria", "turn_seconds": 300, **EXAMPLE_DRAW_INPUT})]
)
class NewChallengeSerializer(NewTermsSerializer):
    username = TypedNameField()


@extend_schema_serializer(examples=[OpenApiExample("A checkable deal", EXAMPLE_DRAW_INPUT)])
class ChallengeAnswerSerializer(EntrantSerializer):
    pass


@extend_schema(tags=["Players"])
class ChallengesView(BaseMatchView):
    throttle_classes = [PlayerThrottle, ChallengeThrottle, PairChallengeThrottle]

    @extend_schema(operation_id="list_challenges", responses=ChallengeSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The challenges that wait for your answer

        Newest first. Those that you have sent are among your waiting matches.
        """
        waiting = challenges_to(self.player.pk).filter(ended_at=None, status=Status.WAITING)
        page = self.paginate_queryset(waiting.annotate(sent=F("created_at")).order_by("-sent")) or []
        return self.get_paginated_response([show_challenge(state) for state in load_matches(page)])

    @extend_schema(operation_id="challenge_player", request=NewChallengeSerializer, responses={201: MatchSerializer})
    @refuses(NotFound, NotForGuests, challenges.AlreadyChallenged, PlayerBlocked, StaleCommitment)
    @idempotent
    def post(self, request: Request) -> Response:
        """Challenge a player

        You take seat 0 of a friendly match that only they can join. It waits for one turn, and at least five minutes.
        Withdraw it with `POST /matches/{id}/cancel`.
        """
        form = self.validated_body(NewChallengeSerializer)
        terms = Terms(*(form[name] for name in Terms._fields))
        return self.show(challenges.challenge_player(self.entrant(form), find_player(form["username"]), terms), 201)


@extend_schema(tags=["Players"])
class ChallengeView(BaseMatchView):
    @extend_schema(operation_id="get_challenge", responses=ChallengeSerializer)
    @refuses(lobby.SeatTaken)
    def get(self, request: Request, id: UUID) -> Response:
        """A challenge to you

        Once you have accepted it, this is `seat_taken`.
        """
        state = challenges.find_challenge(self.player, id)
        lobby.check_seat_is_free(state, self.player)
        return Response(show_challenge(state))

    @extend_schema(operation_id="decline_challenge", responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Decline a challenge"""
        challenges.decline_challenge(self.player, id)
        return Response(status=204)


@extend_schema(tags=["Players"])
class AcceptChallengeView(BaseMatchView):
    @extend_schema(operation_id="accept_challenge", request=ChallengeAnswerSerializer, responses=MatchSerializer)
    @refuses(HostBusy, AlreadyPlaying, lobby.OpponentBanned, StaleCommitment)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Accept a challenge

        The match begins. Accepting again changes nothing.
        """
        return self.show(challenges.accept_challenge(self.entrant(self.validated_body(ChallengeAnswerSerializer)), id))
