"""Matches by invite."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.core.refusals import Refusal

from ..models import Match, Opponent, Status
from ..models.terms import Terms
from ..state import MatchState, load_matches
from .seating import Entrant, chosen_cards, create_match, start_match, take_seat
from .short_clocks import lock_for_start

INVITE_LIFE = timedelta(days=1)

# Crockford's base 32: it can be read aloud, and twelve symbols hold 60 bits.
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 12
_AS_TYPED = str.maketrans("OILАВЕКМНОРСТХ", "011ABEKMH0PCTX", "-")


class OwnMatch(Refusal):
    default_code = "own_match"
    default_detail = _("This is your own invite. Send it to the person that you want to play.")


class OpponentBanned(Refusal):
    default_code = "opponent_banned"
    default_detail = _("Your opponent is banned, and cannot play.")


class SeatTaken(Refusal):
    default_code = "seat_taken"
    default_detail = _("This invite has already been accepted. Ask for a new one.")


@transaction.atomic
def create_invite(entrant: Entrant, terms: Terms) -> MatchState:
    """Locks the player."""
    Player.objects.lock(entrant.player.pk)
    code = "".join(secrets.choice(_SYMBOLS) for _ in range(_CODE_LENGTH))
    state = create_match(Opponent.INVITE, terms, INVITE_LIFE, code)
    take_seat(state, entrant, chosen_cards(entrant, terms.mode))
    return state


@transaction.atomic
def join_match(entrant: Entrant, invite_code: str) -> MatchState:
    """Locks the match, then the player."""
    state = find_invite(invite_code, lock=True)
    if state.seat_of(entrant.player) == 0:
        raise OwnMatch(match=str(state.match.pk))
    check_seat_is_free(state, entrant.player)
    accept(state, entrant)
    return state


def accept(state: MatchState, entrant: Entrant) -> None:
    """Take the second seat of a match that the caller has locked. Locks as `lock_for_start` does."""
    if state.has_banned_player:
        raise OpponentBanned
    lock_for_start(entrant.player, state.match.turn_seconds, offer=state)
    take_seat(state, entrant, chosen_cards(entrant, state.match.mode))
    start_match(state)


def find_invite(typed_code: str, *, lock: bool = False) -> MatchState:
    """Find an invite by its code, ignoring case, spaces, dashes and look-alike letters."""
    code = "".join(typed_code.split()).upper().translate(_AS_TYPED)
    if set(code) <= set(_SYMBOLS):
        matches = Match.objects.select_for_update(no_key=True) if lock else Match.objects.all()
        for state in load_matches(list(matches.filter(invite_code=code).exclude(status=Status.CANCELLED))):
            if not state.has_banned_player:  # the invite is cancelled only a moment after the ban
                return state
    raise NotFound(_("There is no such invite. It may have expired or been withdrawn."))


def check_seat_is_free(state: MatchState, player: Player | None) -> None:
    if state.match.status == Status.WAITING:
        return
    if player is None or state.seat_of(player) is None:
        raise SeatTaken
    raise SeatTaken(str(_("You are already in this match.")), match=str(state.match.pk))
