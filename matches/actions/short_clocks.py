"""Nobody is put on two short clocks without choosing it."""

from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.refusals import Refusal

from ..models import Opponent, Seat, Status
from ..models.terms import MAX_SHORT_TURN_SECONDS
from ..state import MatchState
from .queue import AlreadyPlaying, withdraw_tickets

_ON_A_SHORT_CLOCK = Q(ended_at=None, match__status=Status.PLAYING, match__turn_seconds__lte=MAX_SHORT_TURN_SECONDS)
_YET_TO_MOVE = Q(match__ply=0) | Q(match__ply=1, match__first=1 - F("number"))


class HostBusy(Refusal):
    default_code = "host_busy"
    default_detail = _("The player who invited you is in another match with short turns. Try again when it is over.")


def lock_for_start(player: Player, turn_seconds: int, offer: MatchState | None = None) -> None:
    """Lock a player who is starting a match outside the queue, by accepting `offer` or against a bot.

    For a match with short turns it withdraws both players' tickets, and so locks those first, and the host too.
    """
    if turn_seconds > MAX_SHORT_TURN_SECONDS:
        return Player.objects.lock(player.pk)
    hosts = offer.player_ids if offer else []
    withdraw_tickets(player.pk, *hosts)
    Player.objects.lock(player.pk, *hosts)
    running = Seat.objects.filter(_ON_A_SHORT_CLOCK)
    # The queue may have paired the player a moment ago. Only a move shows that they know of that duel.
    if unseen := running.filter(_YET_TO_MOVE, player=player, match__opponent=Opponent.QUEUE).first():
        detail = _("The queue has found you an opponent, and that duel has begun. Make your first move there.")
        raise AlreadyPlaying(str(detail), match=str(unseen.match_id))
    # A host who invited while already in a match chose to play both.
    if offer and running.filter(player__in=hosts, match__started_at__gt=offer.match.created_at).exists():
        raise HostBusy
    return None
