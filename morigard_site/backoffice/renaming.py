"""Renaming a player for an offensive name, and telling them."""

from functools import partial

from django.db import transaction
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from collection.accounts.models import Player
from collection.core.contact import write_to_support
from collection.inbox.models import Audience, Message
from collection.usernames.actions import rename_player
from collection.usernames.models import HOLD
from matches.personal_data import opponents_of

from ..api.personal_data import replace_name_in_answers
from ..messaging.actions import dispatch
from ..messaging.notices import in_both_languages


def suggested_name(player: Player) -> str:
    return f"player-{player.pk.hex[:8]}"


@transaction.atomic
def rename_and_tell(player: Player, new_name: str, *, staff: Player | None, reason: str = "") -> bool:
    """The new name and the reason go to the inbox. False if the player has that name. Locks as `rename_player` does."""
    old_name = Player.objects.get_locked(player.pk).username
    player = rename_player(player, new_name, staff=staff, reason=reason)
    if player.username == old_name:
        return False
    title = in_both_languages("title", gettext_lazy("Support has changed your name"))
    body = in_both_languages("body", "%(notice)s", notice=lazy(_notice, str)(player, reason))
    dispatch(Message(audience=Audience.PLAYER, player=player, **title, **body))
    transaction.on_commit(partial(replace_name_in_answers, player, opponents_of(player)))
    return True


def _notice(player: Player, reason: str) -> str:
    lines = [_("Your name is now %(name)s.") % {"name": player}]
    if player.has_usable_password():
        lines.append(_("Log in with it: the old one works for only %(days)d more days.") % {"days": HOLD.days})
    if reason:
        lines.append(_("The reason: “%(reason)s”.") % {"reason": reason})
    return "\n".join([*lines, f"{_('Is that a mistake?')} {write_to_support()}"])


def may_rename(staff: Player, player: Player) -> bool:
    return not player.is_guest and (staff.is_superuser or not player.is_staff_or_superuser)
