"""Banning a player, and ending all that they have open.

Matches come before players in the order of locks, so they are ended after the ban has committed. The ban's row is due
work: a sweep does the same if this process is killed first.
"""

from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from collection.accounts.bans import ban, lift_if_over, unban
from collection.accounts.models import Ban, Player
from collection.core.due_work import process_due_rows
from collection.signup.identities.bans import lift_identity_bans
from matches.actions.leaving import leave_matches
from matches.personal_data import opponents_of

from ..api.personal_data import replace_name_in_answers

# A request that was running when the ban began may still take a seat, or store an answer with the name.
SECOND_PASS_AFTER = timedelta(seconds=20)


@transaction.atomic
def ban_player(
    player: Player, reason: str, *, staff: Player | None, days: int | None = None, replace: bool = False
) -> bool:
    """As `ban`, which locks the player. After the commit it locks each of the player's open matches in turn."""
    if done := ban(player, reason, staff=staff, days=days, replace=replace):
        transaction.on_commit(partial(process_due_bans, player.pk))
    return done


def unban_player(player: Player, *, staff: Player | None) -> bool:
    """As `unban`. What the ban ended stays ended. Of an erased player, only the identities are left to unban."""
    return lift_identity_bans(player, staff=staff) if player.erased_at else unban(player, staff=staff)


def process_due_bans(player_id: UUID | None = None) -> bool:
    """Enforce the bans that are new, and lift those that are over. Return whether more may be due."""
    bans = Ban.objects.filter(pk=player_id) if player_id else Ban.objects.all()
    return process_due_rows(bans.select_related("player"), _enforce_or_lift, lease=Ban.LEASE)


def _enforce_or_lift(due: Ban) -> None:
    player, began = due.player, timezone.now()
    if player.banned_at is None or lift_if_over(player):
        return
    leave_matches(player)
    replace_name_in_answers(player, opponents_of(player))
    second_pass = player.banned_at + SECOND_PASS_AFTER
    # The filter leaves a ban alone that staff have changed meanwhile, and so made due again.
    unchanged = Ban.objects.filter(pk=due.pk, due_at=due.due_at)
    unchanged.update(due_at=second_pass if began < second_pass else due.ends_at, attempts=0)
