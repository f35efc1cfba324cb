from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.accounts.views import PlayerView
from collection.core.idempotency import idempotent
from collection.core.json import Json
from collection.core.optional_writes import optional_write
from collection.core.refusals import refuses
from collection.core.throttling import AddressThrottle, PlayerThrottle
from collection.draws.actions import StaleCommitment
from collection.draws.serializers import read_draw_input

from ..actions import blocks, bots, lobby, play, queue, rematch
from ..actions.formats import IllegalHand
from ..actions.seating import Entrant
from ..actions.short_clocks import HostBusy
from ..history import seats_of
from ..models import Level, Opponent
from ..models.terms import Terms
from ..state import MatchState, find_match, load_matches
from ..visibility import show_invite, show_match
from . import serializers
from .throttles import AddressInviteGuessThrottle, InviteGuessThrottle, NewMatchThrottle


@extend_schema(tags=["Matches"])
class BaseMatchView(PlayerView):
    def entrant(self, form: Json) -> Entrant:
        return Entrant(self.player, form.get("hand"), read_draw_input(form))

    def show(self, state: MatchState, status: int = 200, *, lore: bool = True) -> Response:
        return Response(show_match(state, state.seat_of(self.player), lore=lore), status=status)

    def wants_lore(self) -> bool:
        if not self.request.META.get("QUERY_STRING"):  # most moves have none, and need not pay for a serializer
            return True
        return bool(self.validated_query(serializers.LoreQuerySerializer)["lore"])


class MatchesView(BaseMatchView):
    throttle_classes = [PlayerThrottle, NewMatchThrottle]

    @extend_schema(
        operation_id="list_matches",
        parameters=[serializers.HistoryQuerySerializer],
        responses=serializers.MatchSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Your matches

        Newest first, except with `turn`. Repeat a filter to get the matches that have any of its values.
        """
        filters = self.validated_query(serializers.HistoryQuerySerializer)
        seats = self.paginate_queryset(seats_of(self.player, **filters)) or []
        with optional_write():
            queue.keep_ticket_alive(self.player.pk)
        states = load_matches([seat.match for seat in seats])
        return self.get_paginated_response([show_match(state, state.seat_of(self.player)) for state in states])

    @extend_schema(
        operation_id="create_match",
        request=serializers.NewMatchSerializer,
        responses={201: serializers.MatchSerializer},
    )
    @refuses(StaleCommitment, NotFound, queue.TooManyDivine, IllegalHand, queue.AlreadyPlaying)
    @idempotent
    def post(self, request: Request) -> Response:
        """Create a match

        With `invite` you take seat 0, and give the answer's `invite_code` to a friend within a day.

        With `bot` the match begins at once. The bot's moves arrive after the answers, so listen for events or poll.

        With `queue` the match is always a duel with hidden hands and 60 seconds a turn. You get a new ticket, which
        is a waiting match; or someone's ticket that you have filled; or your own waiting or running queue match.
        With `replace` you get only the mode and the hand that you ask for, or `already_playing` during a queue match.
        If your ticket is cancelled with `moved_to`, play on there. A ticket lapses 30 seconds after you last had
        an event stream open or fetched a match, and is cancelled when any of your tokens is ended. One whose hand
        stops fitting the season's format is cancelled with `dropped`.
        """
        form = self.validated_body(serializers.NewMatchSerializer)
        if form["opponent"] == Opponent.QUEUE:
            return self.show(queue.enter_queue(self.entrant(form), form["mode"], replace=form["replace"]), status=201)
        terms = Terms(*(form[name] for name in Terms._fields))
        if form["opponent"] == Opponent.BOT:
            state = bots.challenge_bot(self.entrant(form), terms, form.get("level") or Level.NORMAL)
            return self.show(state, status=201)
        return self.show(lobby.create_invite(self.entrant(form), terms), status=201)


class InviteView(BaseMatchView):
    permission_classes = ()
    throttle_classes = [PlayerThrottle, AddressThrottle, InviteGuessThrottle, AddressInviteGuessThrottle]

    @extend_schema(operation_id="get_invite", responses=serializers.InviteSerializer)
    @refuses(lobby.SeatTaken)
    def get(self, request: Request, code: str) -> Response:
        """Look at an invite before accepting it

        It needs no token. With one, `seat_taken` names the match if you are in it.
        """
        state = lobby.find_invite(code)
        lobby.check_seat_is_free(state, self.player if request.user.is_authenticated else None)
        return Response(show_invite(state))


class JoinView(BaseMatchView):
    throttle_classes = [PlayerThrottle, InviteGuessThrottle, AddressInviteGuessThrottle]

    @extend_schema(operation_id="join_match", request=serializers.JoinSerializer, responses=serializers.MatchSerializer)
    @refuses(lobby.OwnMatch, lobby.SeatTaken, HostBusy, queue.AlreadyPlaying, StaleCommitment, NotFound)
    @idempotent
    def post(self, request: Request) -> Response:
        """Accept an invite

        The lot is cast, the hands are dealt, and the match begins. If a turn is 10 minutes or less, both players'
        tickets in the queue are cancelled.
        """
        form = self.validated_body(serializers.JoinSerializer)
        return self.show(lobby.join_match(self.entrant(form), form["invite_code"]))


class MatchView(BaseMatchView):
    @extend_schema(
        operation_id="get_match", parameters=[serializers.LoreQuerySerializer], responses=serializers.MatchSerializer
    )
    def get(self, request: Request, id: UUID) -> Response:
        """One of your matches"""
        state, _seat = find_match(self.player, id)
        with optional_write():
            queue.keep_ticket_alive(self.player.pk)
        return self.show(state, lore=self.wants_lore())


class MovesView(BaseMatchView):
    @extend_schema(
        operation_id="play_card",
        parameters=[serializers.LoreQuerySerializer],
        request=serializers.NewMoveSerializer,
        responses=serializers.MatchSerializer,
    )
    @refuses(play.MatchNotPlaying, play.StalePly, play.NotYourTurn, play.CardNotInHand, play.SectorTaken)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Play a card

        Safe to retry: the same move sent again changes nothing and gets the match as it stands.
        """
        move, lore = self.validated_body(serializers.NewMoveSerializer), self.wants_lore()
        return self.show(play.play_card(self.player, id, **move), lore=lore)


class ResignView(BaseMatchView):
    @extend_schema(operation_id="resign", request=None, responses=serializers.MatchSerializer)
    @refuses(play.MatchNotPlaying)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Resign

        Cancels a match that is still waiting. To stop waiting use `cancel`, since an opponent may have just come.
        """
        return self.show(play.resign(self.player, id))


class CancelView(BaseMatchView):
    @extend_schema(operation_id="cancel_match", request=None, responses=serializers.MatchSerializer)
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Stop waiting for an opponent

        A match that has begun or ended meanwhile is left as it is, so look at the answer's `status`.
        """
        return self.show(play.stop_waiting(self.player, id))


class RematchView(BaseMatchView):
    @extend_schema(
        operation_id="ask_rematch", request=serializers.NewRematchSerializer, responses=serializers.MatchSerializer
    )
    @refuses(
        play.MatchNotFinished,
        rematch.OpponentErased,
        lobby.OpponentBanned,
        blocks.PlayerBlocked,
        HostBusy,
        queue.AlreadyPlaying,
        StaleCommitment,
    )
    @idempotent
    def post(self, request: Request, id: UUID) -> Response:
        """Offer or accept a rematch

        Answers with the new match, on the same terms but never rated. It waits until your opponent, who sees
        `rematch` in the finished match, asks too; a bot accepts at once. Asking again changes nothing.
        """
        return self.show(rematch.ask_rematch(self.entrant(self.validated_body(serializers.NewRematchSerializer)), id))

    @extend_schema(operation_id="decline_rematch", responses={204: None})
    @refuses(play.MatchNotFinished)
    def delete(self, request: Request, id: UUID) -> Response:
        """Decline or withdraw an offered rematch"""
        rematch.decline_rematch(self.player, id)
        return Response(status=204)
