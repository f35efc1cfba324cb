"""Public replays of finished matches."""

import secrets
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player

from ..models import Match
from ..state import MatchState, load_matches
from .play import find_finished


@transaction.atomic
def share_match(player: Player, match_id: UUID) -> str:
    """Return the code of the match's public replay, the same for both players. Locks the match."""
    match = find_finished(player, match_id, lock=True)[0].match
    if match.share_code is None:
        match.share_code = secrets.token_urlsafe(16)
        match.save(update_fields=["share_code"])
    return match.share_code


@transaction.atomic
def unshare_match(player: Player, match_id: UUID) -> None:
    """Locks the match."""
    match = find_finished(player, match_id, lock=True)[0].match
    match.share_code = None
    match.save(update_fields=["share_code"])


def find_replay(code: str) -> MatchState:
    for state in load_matches(list(Match.objects.filter(share_code=code))):
        return state
    raise NotFound(_("There is no such replay. Its link may have been withdrawn."))
