import signal
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from ...backoffice.backups.actions import back_up
from ...runtime.preparation import require_database
from ..base import SiteCommand


class Command(SiteCommand):
    help = "Write the whole site, as it stands at one moment, to a file. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="replaced only if it is an earlier backup")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            raise CommandError("A backup goes to a file, not to standard output: give it a name.")
        require_database()
        # SIGTERM is treated as Ctrl-C, so that the unfinished file is removed.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            path = Path(file).resolve()
            with self.showing_progress():
                rows = back_up(path)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        finally:
            signal.signal(signal.SIGTERM, usual)
        self.stdout.write(f"Backed up {rows:,} rows to {file} ({path.stat().st_size / 1e6:,.2f} MB).")
