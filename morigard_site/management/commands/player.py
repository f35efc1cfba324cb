from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext_lazy as _

from collection.accounts.bans import MAX_BAN_DAYS, MAX_REASON_LENGTH, end_of_ban
from collection.accounts.models import Erased, Player
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from ...backoffice.bans import ban_player, unban_player
from ...backoffice.erasure import erase_player
from ...backoffice.renaming import rename_and_tell
from ...backoffice.second_factor.actions import reset_second_factor
from ...runtime.preparation import require_site
from ..base import SiteCommand, readable_text, whole_number


class Command(SiteCommand):
    help = "Act on one player, by name or id. It asks no questions."

    def add_verbs(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)

        def add(verb: str, purpose: str) -> CommandParser:
            added = verbs.add_parser(verb, help=purpose)
            added.add_argument("name", metavar="NAME", help="The player's name or id.")
            return added

        ban = add("ban", "Shut the player out, end their matches and hide their name.")
        ban.add_argument("--reason", required=True, type=readable_text, help="The player reads this.")
        ban.add_argument("--days", type=whole_number(1, MAX_BAN_DAYS), help="Without it the ban is for good.")
        add("unban", "Lift a ban.")
        rename = add("rename", "Change the name, and tell the player in the inbox.")
        rename.add_argument("new_name", metavar="NEW", type=readable_text)
        rename.add_argument("--reason", type=readable_text, help="The player reads this.")
        add("erase", "Erase the account for good, as its player could.")
        add("reset-second-factor", "Turn off the second factor of a member of staff, and sign them out of the admin.")

    def handle(self, *args: Any, verb: str, name: str, **options: Any) -> None:
        require_site()
        player = _find_player(name)
        try:
            self.stdout.write(VERBS[verb](player, options))
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None


def _ban(player: Player, options: dict[str, Any]) -> str:
    if not (reason := _reason(options)):
        raise CommandError("A ban needs a reason.")
    done = ban_player(player, reason, staff=None, days=options["days"])
    ends_at = end_of_ban(player)
    term = f"until {ends_at:%Y-%m-%d %H:%M} UTC" if ends_at else "for good"
    return f"Banned {_who(player)} {term}." if done else f"{_who(player)} is banned {term} already. Nothing changed."


def _unban(player: Player, options: dict[str, Any]) -> str:
    return f"Unbanned {_who(player)}." if unban_player(player, staff=None) else f"{_who(player)} is not banned."


def _rename(player: Player, options: dict[str, Any]) -> str:
    if not rename_and_tell(player, options["new_name"], staff=None, reason=_reason(options)):
        return f"{_who(player)} has that name already."
    return f"Renamed {_who(player)} to {Player.objects.get(pk=player.pk)}."


def _erase(player: Player, options: dict[str, Any]) -> str:
    try:
        erase_player(player)
    except Erased:
        return f"Player {player.pk} was erased already."
    record_change(None, Topic.ACCOUNT, player, action=_("Account erased"))
    return f"Erased {_who(player)}."


def _reset_second_factor(player: Player, options: dict[str, Any]) -> str:
    if not reset_second_factor(player):
        return f"{_who(player)} has no second factor."
    return f"Turned off the second factor of {_who(player)}, who is signed out of the admin."


VERBS = {"ban": _ban, "unban": _unban, "rename": _rename, "erase": _erase, "reset-second-factor": _reset_second_factor}


def _who(player: Player) -> str:
    return f"{player} ({player.pk})"


def _reason(options: dict[str, Any]) -> str:
    reason = " ".join((options["reason"] or "").split())
    if len(reason) > MAX_REASON_LENGTH:
        raise CommandError(f"The reason has {len(reason)} characters, and may have at most {MAX_REASON_LENGTH}.")
    return reason


def _find_player(name: str) -> Player:
    """The id is tried first, because release 1.0.0 let anyone register another player's id as a name."""
    with suppress(ValidationError, Player.DoesNotExist):
        return Player.objects.get(pk=name.strip())
    with suppress(UnicodeError, Player.DoesNotExist):
        return Player.objects.get_by_natural_key(name)
    raise CommandError(f"No player has the name or id {name!r}.")
