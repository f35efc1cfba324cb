"""A challenge is a waiting match by invite that has no code, and that only the challenged player can take."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound, ValidationError

from collection.accounts.credentials import NotForGuests
from collection.accounts.models import Player
from collection.core.refusals import Refusal

from ..history import challenges_to
from ..models import Match, Opponent, Status
from ..models.terms import Terms
from ..state import MatchState, load_matches
from .blocks import is_blocked_by, refuse_if_blocking
from .lobby import accept
from .rematch import offer_life
from .seating import Entrant, chosen_cards, create_match, take_seat
from .settlement import decline_offer


class AlreadyChallenged(Refusal):
    default_code = "already_challenged"
    default_detail = _("You have already challenged this player. Wait for the answer, or withdraw that challenge.")


@transaction.atomic
def challenge_player(entrant: Entrant, other: Player, terms: Terms) -> MatchState:
    """Locks the challenger."""
    player = entrant.player
    if player.is_guest:  # or a blocked player could come back as one guest after another
        raise NotForGuests
    if other == player:
        raise ValidationError({"username": [_("This is your own name.")]})
    Player.objects.lock(player.pk)
    refuse_if_blocking(player, other)
    if earlier := Match.objects.filter(challenged=other, ended_at=None, status=Status.WAITING, seats__player=player):
        raise AlreadyChallenged(match=str(earlier[0].pk))
    life = offer_life(terms.turn_seconds)
    state = create_match(Opponent.INVITE, terms, life, challenged=other, muted=is_blocked_by(player, other))
    take_seat(state, entrant, chosen_cards(entrant, terms.mode))
    state.publish_challenge()
    return state


@transaction.atomic
def accept_challenge(entrant: Entrant, match_id: UUID) -> MatchState:
    """Accepting again changes nothing. Locks the match, then as `accept` does."""
    state = find_challenge(entrant.player, match_id, lock=True)
    if state.match.status == Status.WAITING:
        accept(state, entrant)
        state.publish_challenge()
    return state


@transaction.atomic
def decline_challenge(player: Player, match_id: UUID) -> None:
    """One that the player has accepted meanwhile is left alone. Locks the match."""
    state = find_challenge(player, match_id, lock=True)
    if state.match.status == Status.WAITING:
        decline_offer(state)


def find_challenge(player: Player, match_id: UUID, *, lock: bool = False) -> MatchState:
    """A challenge to this player that is open, or that they have accepted."""
    matches = challenges_to(player.pk).filter(pk=match_id).exclude(status=Status.CANCELLED)
    for state in load_matches(list(matches.select_for_update(no_key=True) if lock else matches)):
        return state
    raise NotFound(_("There is no such challenge. It may have expired or been withdrawn."))
