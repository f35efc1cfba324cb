from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from boosters.payments.settlement import WATCHED_FOR

from ...backoffice.backups.actions import check_backup, restore
from ...integrations.models import ServerKey, Webhook
from ...runtime.preparation import setup_lock
from ..base import SiteCommand

NEEDS_A_LOOK = """\
Unused secrets replaced: {secrets:,}. Unfinished matches cancelled, unrated: {matches:,}.
Whatever happened after {moment} is lost. These need a look:
  - Payments. Once running, the site asks each provider for the payments made since the backup, up to {days} days ago,
    and holds those that it lacks under Payments in the admin, for support to credit. For older ones, resend the
    provider's notifications.
  - Bans. Players banned since can play again, and those unbanned since are banned.
  - Erasures. Accounts erased since are back, with their personal data. Erase them again.
  - Access. Passwords changed, tokens ended and staff rights taken away since are as they were before.
    So are second factors, but no recovery code works: staff who use one make new codes."""
KEYS_NEED_A_LOOK = """\
  - Server keys. These work, even if they were revoked since: {}. Revoke those again before you start the site.
    Have your servers send the grants made since once more."""
WEBHOOKS_NEED_A_LOOK = """\
  - Webhooks. These will be called, with the secrets that they had then: {}. On a copy of the site, remove them."""


class Command(SiteCommand):
    help = "Fill an empty database, of either kind, from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--move",
            action="store_true",
            help="keep secrets and running matches; only for a site that has not run since the backup",
        )

    def handle(self, *args: Any, file: str, move: bool, **options: Any) -> None:
        try:
            with self.showing_progress():
                header = check_backup(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        with setup_lock(), self.showing_progress():
            rows, rewound = restore(Path(file), header, move=move)
        moment = f"{header.made_at:%Y-%m-%d %H:%M:%S} UTC"
        self.stdout.write(f"Restored {rows:,} rows, as they stood at {moment}.")
        if rewound:
            self.stdout.write(NEEDS_A_LOOK.format(moment=moment, days=WATCHED_FOR.days, **rewound._asdict()))
            keys, webhooks = ServerKey.objects.filter(revoked_at=None), Webhook.objects.filter(disabled_at=None)
            for warning, rows_in_use in [(KEYS_NEED_A_LOOK, keys), (WEBHOOKS_NEED_A_LOOK, webhooks)]:
                if names := ", ".join(map(str, rows_in_use)):
                    self.stdout.write(warning.format(names))
        else:
            self.stdout.write("Secrets and running matches are as they were. Do not start the old site again.")
