from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.refusals import Refusal

from ..models import Opponent, Status
from ..models.terms import terms_of
from ..state import MatchState, lock_matches
from .blocks import is_blocked_by, refuse_if_blocking
from .bots import challenge_bot
from .lobby import OpponentBanned, accept
from .play import find_finished
from .seating import Entrant, chosen_cards, create_match, take_seat
from .settlement import cancel_if_waiting

MIN_OFFER_LIFE = timedelta(minutes=5)


class OpponentErased(Refusal):
    default_code = "opponent_erased"
    default_detail = _("Your opponent's account has been deleted, so there can be no rematch.")


def offer_life(turn_seconds: int) -> timedelta:
    """An offer lasts about one turn, since accepting later could start a clock for a player who has left."""
    return max(MIN_OFFER_LIFE, timedelta(seconds=turn_seconds))


def ask_rematch(entrant: Entrant, match_id: UUID) -> MatchState:
    """Offer a rematch, or accept the opponent's offer. It is a friendly match on the same terms.

    Locks the offer if there is one, the finished match, then the player.
    """
    while True:
        with transaction.atomic():
            offer_id = find_finished(entrant.player, match_id)[0].match.rematch_id
            if state := _accept_offer(entrant, offer_id, match_id) if offer_id else _offer(entrant, match_id):
                return state
            # The opponent acted meanwhile. Release the lock before retrying, so that an offer is always locked first.
            transaction.set_rollback(True)


def _offer(entrant: Entrant, match_id: UUID) -> MatchState | None:
    finished, seat = find_finished(entrant.player, match_id, lock=True)
    if finished.match.rematch_id:
        return None
    if any(each.player and each.player.erased_at for each in finished.seats):
        raise OpponentErased
    if finished.has_banned_player:
        raise OpponentBanned
    terms = terms_of(finished.match)
    if level := finished.seats[1].bot:
        state = challenge_bot(entrant, terms, level)
    else:
        Player.objects.lock(entrant.player.pk)
        other = _player_at(finished, 1 - seat)
        refuse_if_blocking(entrant.player, other)
        life = offer_life(terms.turn_seconds)
        state = create_match(Opponent.INVITE, terms, life, muted=is_blocked_by(entrant.player, other))
        take_seat(state, entrant, chosen_cards(entrant, terms.mode))
    finished.match.rematch, finished.match.rematch_by = state.match, seat
    finished.save_and_publish("rematch", "rematch_by")
    return state


def _accept_offer(entrant: Entrant, offer_id: UUID, match_id: UUID) -> MatchState | None:
    (state,) = lock_matches(offer_id)
    if state.match.status == Status.CANCELLED:
        return None
    if state.seat_of(entrant.player) is None:
        refuse_if_blocking(entrant.player, _player_at(state, 0))
        (finished,) = lock_matches(match_id)
        accept(state, entrant)
        finished.save_and_publish()  # it now shows the offer as accepted
    return state


def _player_at(state: MatchState, seat: int) -> Player:
    player = state.seats[seat].player
    assert player is not None
    return player


def decline_rematch(player: Player, match_id: UUID) -> None:
    """Turn an offer down, or withdraw one's own. Locks the offer, then the finished match."""
    if offer_id := find_finished(player, match_id)[0].match.rematch_id:
        cancel_if_waiting(offer_id)
