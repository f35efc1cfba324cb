from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Erased, Player
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import record_change

from ...backoffice.erasure import erase_player
from ...runtime.preparation import require_site
from ..base import SiteCommand


class Command(SiteCommand):
    help = "Act on one player, by name or id."

    def add_verbs(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        erase = verbs.add_parser("erase", help="Erase the account for good, as its player could. Asks no question.")
        erase.add_argument("name", metavar="NAME", help="The player's name or id.")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        require_site()
        player = _find_player(name)
        try:
            erase_player(player)
        except Erased:
            self.stdout.write(f"Player {player.pk} was erased already.")
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        else:
            record_change(None, Topic.ACCOUNT, player, action=_("Account erased"))
            self.stdout.write(f"Erased {player} ({player.pk}).")


def _find_player(name: str) -> Player:
    """The id is tried first, because anyone can register another player's id as a name."""
    with suppress(ValidationError, Player.DoesNotExist):
        return Player.objects.get(pk=name.strip())
    with suppress(UnicodeError, Player.DoesNotExist):
        return Player.objects.get_by_natural_key(name)
    raise CommandError(f"No player has the name or id {name!r}.")
