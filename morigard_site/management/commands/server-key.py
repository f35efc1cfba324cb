from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from ...integrations.keys import create_key, revoke_key
from ...integrations.models import Right, ServerKey
from ...runtime.preparation import prepare_site, require_site
from ..base import SiteCommand, readable_text


class Command(SiteCommand):
    help = "Make, list and revoke the keys with which the operator's own servers call the API."

    def add_verbs(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        create = verbs.add_parser("create", help="Make a key, and print it as the last line. It is never shown again.")
        create.add_argument("name", metavar="NAME", type=readable_text, help="Which server will hold it.")
        create.add_argument(
            "--right", action="append", choices=Right.values, help="May be repeated. With none, the key has them all."
        )
        verbs.add_parser("list", help="Show each key's id, name, start, rights and last use.")
        revoke = verbs.add_parser("revoke", help="Make a key stop working, at once and for good.")
        revoke.add_argument("name", metavar="NAME", type=readable_text, help="The key's name, or its id in `list`.")

    def handle(self, *args: Any, verb: str, **options: Any) -> None:
        if verb == "create":
            prepare_site()
            self._create(options["name"].strip(), options["right"] or Right.values)
            return
        require_site()
        if verb == "list":
            self._list()
        else:
            key = _find_key(options["name"].strip())
            self.stdout.write(f"Revoked {key}." if revoke_key(key, staff=None) else f"{key} was revoked already.")

    def _create(self, name: str, rights: list[str]) -> None:
        try:
            key, secret = create_key(name, rights, staff=None)
        except ValidationError as error:
            raise CommandError(f"No key was made. NAME: {' '.join(error.messages)}") from None
        self.stdout.write(f"Key {key.pk} has the rights: {', '.join(key.rights)}. It is shown only this once:")
        self.stdout.write(secret)

    def _list(self) -> None:
        keys = ServerKey.objects.order_by("pk")
        for key in keys:
            use = f"last used {key.used_at:%Y-%m-%d %H:%M} UTC" if key.used_at else "never used"
            self.stdout.write(f"{key.pk}\t{key}\t{','.join(key.rights)}\t{use}" + "\trevoked" * bool(key.revoked_at))
        if not keys:
            self.stdout.write("There are no server keys.")


def _find_key(name: str) -> ServerKey:
    keys = ServerKey.objects.order_by("pk")
    found = [key for key in keys if str(key.pk) == name] or [key for key in keys if key.name == name]
    live = [key for key in found if not key.revoked_at]
    if not found:
        raise CommandError(f"No key has the name or id {name!r}.")
    if len(live) > 1:
        raise CommandError(f"Several keys have that name. Give an id: {', '.join(str(key.pk) for key in live)}.")
    return (live or found)[-1]
