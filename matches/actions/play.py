from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.prepared import insert
from collection.core.refusals import Refusal

from ..engine import CardNotInHandError, SectorTakenError
from ..models import Ending, Move, Status
from ..tables import Table, find_table
from .seating import begin_turn
from .settlement import cancel_match, finish_match


class MatchNotPlaying(Refusal):
    default_code = "match_not_playing"
    default_detail = _("This match is not being played: it has not begun, or it has ended.")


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


@transaction.atomic
def play_card(player: Player, match_id: UUID, card: str, sector: int, ply: int) -> Table:
    """Make the move at `ply`; one that was made already changes nothing.

    Locks the match, then its players if it ends.
    """
    table, seat = find_table(player, match_id, lock=True)
    if table.series and ply < table.match.ply:
        made = table.series.plays[ply]
        if (made.seat, made.card.code, made.sector) == (seat, card, sector):
            return table
    if table.series is None or table.match.status != Status.PLAYING:
        raise MatchNotPlaying
    if ply != table.match.ply:
        raise StalePly(ply=table.match.ply)
    if seat != table.series.game.turn:
        raise NotYourTurn
    make_move(table, card, sector)
    return table


def make_move(table: Table, card: str, sector: int) -> None:
    """Move for the seat whose turn it is. The caller holds the match's lock."""
    assert table.series is not None
    try:
        series = table.series = table.series.play(card, sector)
    except CardNotInHandError:
        raise CardNotInHand from None
    except SectorTakenError:
        raise SectorTaken from None
    insert(Move(match_id=table.match.pk, ply=table.match.ply, card=card, sector=sector))
    table.match.ply += 1
    if series.is_over:
        finish_match(table, series.leader, Ending.BOARD)
    else:
        begin_turn(table, "ply")


@transaction.atomic
def resign(player: Player, match_id: UUID) -> Table:
    """Give a running match up, or cancel a waiting one. Locks the match, then its players."""
    table, seat = find_table(player, match_id, lock=True)
    if table.match.status == Status.WAITING:
        cancel_match(table)
    elif table.match.status == Status.PLAYING:
        finish_match(table, 1 - seat, Ending.RESIGNATION)
    else:
        raise MatchNotPlaying
    return table
