from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.prepared import insert
from collection.core.refusals import Refusal
from collection.core.round_trips import batched_atomic

from ..engine import CardNotInHandError, SectorTakenError
from ..models import Ending, Move, Status
from ..state import MatchState, find_match
from .seating import begin_turn
from .settlement import cancel_match, finish_match


class MatchNotPlaying(Refusal):
    default_code = "match_not_playing"
    default_detail = _("This match is not being played: it has not begun, or it has ended.")


class MatchNotFinished(Refusal):
    default_code = "match_not_finished"
    default_detail = _("This can be done only with a match that has finished.")


class StalePly(Refusal):
    default_code = "stale_ply"
    default_detail = _("The match is at another move. Fetch it again.")


class NotYourTurn(Refusal):
    default_code = "not_your_turn"
    default_detail = _("It is your opponent's turn. Wait for their move.")


class CardNotInHand(Refusal):
    default_code = "card_not_in_hand"
    default_detail = _("That card is not in your hand. Choose one that is.")


class SectorTaken(Refusal):
    default_code = "sector_taken"
    default_detail = _("That sector is taken. Choose a free one.")


@batched_atomic()
def play_card(player: Player, match_id: UUID, card: str, sector: int, ply: int) -> MatchState:
    """Make the move at `ply`; one that was made already changes nothing.

    Locks the match, then its players if it ends.
    """
    state, seat = find_match(player, match_id, lock=True)
    if state.series and ply < state.match.ply:
        made = state.series.plays[ply]
        if (made.seat, made.card.code, made.sector) == (seat, card, sector):
            return state
    if state.series is None or state.match.status != Status.PLAYING:
        raise MatchNotPlaying
    if ply != state.match.ply:
        raise StalePly(ply=state.match.ply)
    if seat != state.series.game.turn:
        raise NotYourTurn
    make_move(state, card, sector)
    return state


def make_move(state: MatchState, card: str, sector: int) -> None:
    """Move for the seat whose turn it is. The caller holds the match's lock."""
    assert state.series is not None
    try:
        series = state.series = state.series.play(card, sector)
    except CardNotInHandError:
        raise CardNotInHand from None
    except SectorTakenError:
        raise SectorTaken from None
    insert(Move(match_id=state.match.pk, ply=state.match.ply, card=card, sector=sector))
    state.match.ply += 1
    if series.is_over:
        finish_match(state, series.leader, Ending.BOARD)
    else:
        begin_turn(state, changed=["ply"])


@transaction.atomic
def resign(player: Player, match_id: UUID) -> MatchState:
    """Give a running match up, or cancel a waiting one. Locks the match, then its players."""
    state, seat = find_match(player, match_id, lock=True)
    if state.match.status == Status.WAITING:
        cancel_match(state)
    elif state.match.status == Status.PLAYING:
        finish_match(state, 1 - seat, Ending.RESIGNATION)
    else:
        raise MatchNotPlaying
    return state


@transaction.atomic
def stop_waiting(player: Player, match_id: UUID) -> MatchState:
    """Cancel a match if it still waits for an opponent, and otherwise leave it alone. Locks the match."""
    state, _seat = find_match(player, match_id, lock=True)
    if state.match.status == Status.WAITING:
        cancel_match(state)
    return state


def find_finished(player: Player, match_id: UUID, *, lock: bool = False) -> tuple[MatchState, int]:
    state, seat = find_match(player, match_id, lock=lock)
    if state.match.status != Status.FINISHED:
        raise MatchNotFinished
    return state, seat
