"""Shutting a player out. `morigard_site.backoffice.bans` adds the ending of their matches."""

from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import Changes, record_change

from .models import Ban, Player
from .tokens import end_tokens, resume_tokens, suspend_tokens

MAX_BAN_DAYS = 3650
MAX_REASON_LENGTH = 200

BANNED = _("banned")
UNTIL = _("until")

# Sent with `player`, under that player's lock, when `banned_at` has been set or cleared.
ban_changed = Signal()


class BeyondAuthority(Refusal):
    status_code = 403
    default_code = "beyond_authority"
    default_detail = _("Only a superuser can ban or unban staff, and nobody can ban themselves.")


def may_ban(staff: Player, player: Player) -> bool:
    return staff != player and (staff.is_superuser or not player.is_staff_or_superuser)


@transaction.atomic
def ban(player: Player, reason: str, *, staff: Player | None, days: int | None = None, replace: bool = False) -> bool:
    """Shut a player out for so many days from now, or for good. The player is told the reason. Locks the player.

    False if the player is banned for at least as long already, unless this is to `replace` that ban. A ban that
    is changed keeps its reason if the new one is empty.
    """
    player, now = _lock_for(staff, player), timezone.now()
    ends_at = None if days is None else now + timedelta(days=days)
    if player.banned_at:
        return _change(player, reason, ends_at, staff, replace)
    player.banned_at, player.ban_reason = now, reason
    player.save()
    Ban.objects.create(player=player, ends_at=ends_at, due_at=now)
    suspend_tokens(player)
    ban_changed.send(Player, player=player)
    changes: Changes = {BANNED: (False, True), UNTIL: (None, ends_at)}
    record_change(staff, Topic.BAN, player, changes, action=_("Ban imposed"), personal={"ban_reason": (None, reason)})
    return True


def _change(player: Player, reason: str, ends_at: datetime | None, staff: Player | None, replace: bool) -> bool:
    old_end, old_reason = end_of_ban(player), player.ban_reason
    is_longer = old_end is not None and (ends_at is None or ends_at > old_end)
    if not (is_longer or replace):
        return False
    terms = {"ends_at": ends_at, "due_at": timezone.now(), "attempts": 0}
    if reason:
        player.ban_reason, terms["tells_reason"] = reason, True
        player.save()
    Ban.objects.update_or_create(player=player, defaults=terms)
    changes: Changes = {UNTIL: (old_end or _("for good"), ends_at or _("for good"))}
    personal = {"ban_reason": (old_reason, player.ban_reason)}
    record_change(staff, Topic.BAN, player, changes, action=_("Ban changed"), personal=personal)
    return True


def end_of_ban(player: Player) -> datetime | None:
    """None for a ban for good, and for a player who is not banned."""
    return Ban.objects.filter(player=player).values_list("ends_at", flat=True).first()


@transaction.atomic
def unban(player: Player, *, staff: Player | None) -> bool:
    """Let a player in again. False if not banned. Locks the player."""
    player = _lock_for(staff, player)
    if player.is_active:
        return False
    _lift(player)
    record_change(staff, Topic.BAN, player, {BANNED: (True, False)}, action=_("Ban lifted"))
    return True


@transaction.atomic
def lift_if_over(player: Player) -> bool:
    """End a ban whose time is up. Not logged: the entry for the ban already gives its end. Locks the player."""
    Player.objects.lock(player.pk, even_erased=True)
    over = Ban.objects.select_related("player").filter(player=player, ends_at__lte=timezone.now()).first()
    if over:
        _lift(over.player)
    return over is not None


def _lift(player: Player) -> None:
    if player.is_guest and end_of_ban(player):
        resume_tokens(player)  # a guest has no other way back
    else:
        end_tokens(player)
    Ban.objects.filter(player=player).delete()
    player.banned_at, player.ban_reason = None, ""
    player.save()
    ban_changed.send(Player, player=player)


def _lock_for(staff: Player | None, player: Player) -> Player:
    """`staff` is None on the command line, which may ban anyone."""
    current = Player.objects.get_locked(player.pk)
    if staff and not may_ban(staff, current):
        raise BeyondAuthority
    return current
