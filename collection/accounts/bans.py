from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from .models import Player
from .tokens import end_tokens

BANNED = _("banned")


class BeyondAuthority(Refusal):
    status_code = 403
    default_code = "beyond_authority"
    default_detail = _("Only a superuser can ban or unban staff, and nobody can ban themselves.")


def may_ban(staff: Player, player: Player) -> bool:
    return staff != player and (staff.is_superuser or not player.is_staff_or_superuser)


@transaction.atomic
def ban(player: Player, reason: str, *, staff: Player) -> bool:
    """Shut a player out and end the tokens for good. False if banned already. Locks the player."""
    player = _lock_for(staff, player)
    if not player.is_active:
        return False
    player.banned_at, player.ban_reason = timezone.now(), reason
    player.save()
    end_tokens(player)
    personal = {"ban_reason": (None, reason)}
    record_change(staff, Topic.BAN, player, {BANNED: (False, True)}, action=_("Ban imposed"), personal=personal)
    return True


@transaction.atomic
def unban(player: Player, *, staff: Player) -> bool:
    """Let a player log in again. False if not banned. Locks the player."""
    player = _lock_for(staff, player)
    if player.is_active:
        return False
    player.banned_at, player.ban_reason = None, ""
    player.save()
    record_change(staff, Topic.BAN, player, {BANNED: (True, False)}, action=_("Ban lifted"))
    return True


def _lock_for(staff: Player, player: Player) -> Player:
    Player.objects.lock(player.pk)
    current = Player.objects.get(pk=player.pk)
    if not may_ban(staff, current):
        raise BeyondAuthority
    return current
