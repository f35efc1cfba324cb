"""Whether a name is free and allowed."""

import hashlib

from django.db import connection
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from collection.accounts.lookalikes import look_alike, lookalike_key
from collection.accounts.models import Player
from collection.accounts.names import caseless, name_key
from collection.core.refusals import Refusal
from collection.core.spelling import with_key

from .models import FormerName, WordList
from .reserved import is_reserved
from .words import find_listed_word

# By the `name_problem` that the answer gives.
REASONS = {
    "taken": _("This name is taken. Choose another."),
    "lookalike": _("This name looks too much like one that is taken. Choose another."),
    "reserved": _("This name is reserved for the site. Choose another."),
    "word": _("This name has a word that is not allowed here. Choose another."),
}


class NameTaken(Refusal):
    default_code = "name_taken"
    default_detail = REASONS["taken"]


def claim_name(name: str, player: Player | None = None, *, by_staff: bool = False) -> None:
    """Raise `NameTaken`, or lock the name and its look-alikes. Call it in the transaction that saves the name."""
    if connection.vendor == "postgresql":  # SQLite's one write lock is held already
        # A free name has no row to lock.
        number = int.from_bytes(hashlib.sha256(lookalike_key(name).encode()).digest()[:8], signed=True)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
    if reason := reason_to_refuse(name, player, by_staff=by_staff):
        raise NameTaken(str(REASONS[reason]), name_problem=reason)


def reason_to_refuse(name: str, player: Player | None = None, *, by_staff: bool = False) -> str | None:
    """A key of `REASONS`. Staff may give any word, and a reserved name to an account of staff."""
    if player and name == player.username:
        return None
    if reason := _clash_with_others(name, player, by_staff=by_staff):
        return reason
    if is_reserved(name) and not (by_staff and player and player.is_staff_or_superuser):
        return "reserved"
    words = WordList.current()
    return "word" if not by_staff and find_listed_word(name, words.anywhere, words.whole, words.innocent) else None


def _clash_with_others(name: str, player: Player | None, *, by_staff: bool) -> str | None:
    similar = Q(lookalike_key=lookalike_key(name)) | Q(name_key__in=[name_key(name), caseless(name)])
    current, former = Player.objects.filter(similar), FormerName.objects.held().filter(similar)
    if player:
        current = current.exclude(pk=player.pk)
        former = former.exclude(player=player) if by_staff else former.exclude(player=player, by_staff=False)
    # In this order, so that a name that is being given up at this moment is found in the one table or the other.
    others = [*current.values_list("username", flat=True), *former.values_list("username", flat=True)]
    if name_key(name) in map(name_key, others):
        return "taken"
    return "lookalike" if any(look_alike(name, other) for other in others) else None


def player_signing_in_as(name: str) -> Player | None:
    """The player who has this name, or for whom it is held."""
    if player := Player.objects.named(name).first():
        return player
    former = with_key(FormerName.objects.held(), "name_key", caseless(name)).select_related("player").first()
    return former.player if former else None
