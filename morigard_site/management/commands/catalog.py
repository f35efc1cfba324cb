import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from collection.catalog.actions import NothingToPublish, publish_draft, roll_back
from collection.catalog.draft import read_draft
from collection.catalog.editing import import_cards
from collection.catalog.models import MAX_NOTE_LENGTH
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.sheets.writing import WRITERS
from collection.catalog.text import tidy
from collection.catalog.uploads.reading import read_uploaded_sheet

from ...runtime.preparation import prepare_site
from ..base import SiteCommand, open_input


class Command(SiteCommand):
    help = "Export, import, publish or roll back the catalog of cards."

    def add_verbs(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        export = verbs.add_parser("export", help="Write the live release as a spreadsheet.")
        export.add_argument("file", metavar="FILE", help="Ends in .csv or .xlsx; - is CSV on standard output.")
        export.add_argument("--draft", action="store_true", help="Write the draft instead.")
        read = verbs.add_parser("import", help="Update the draft from a spreadsheet: all rows, or none.")
        read.add_argument("file", metavar="FILE", help="CSV or XLSX; - is standard input.")
        read.add_argument("--dry-run", action="store_true", help="Only show what would change.")
        read.add_argument("--replace", action="store_true", help="Make the file the whole draft.")
        publish = verbs.add_parser("publish", help="Publish the draft.")
        publish.add_argument("--note", default="", help="What changed, for the list of releases.")
        verbs.add_parser("rollback", help="Publish the previous release's cards again.")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        try:
            match options["verb"]:
                case "export":
                    self.export(options["file"], options["draft"])
                case "import":
                    self.read(options["file"], options["replace"], options["dry_run"])
                case "publish":
                    self.publish(tidy(options["note"]))
                case "rollback":
                    self.stdout.write(str(roll_back()))
        except NothingToPublish as news:
            self.stdout.write(str(news))
        except CatalogRefusal as refusal:
            count, reasons = len(refusal.reasons), tidy(" | ".join(refusal.reasons))
            raise CommandError(
                f"Nothing was changed, because of {count} problems: {reasons}" if count > 1 else reasons
            ) from None

    def export(self, file: str, of_draft: bool) -> None:
        write = WRITERS.get("csv" if file == "-" else Path(file).suffix.lower().removeprefix("."))
        if write is None:
            raise CommandError(f"The name {file!r} must end in .csv or .xlsx.")
        draft = read_draft()
        cards = draft.cards if of_draft else draft.live
        if file == "-":
            sys.stdout.buffer.write(write(cards))
            return
        try:
            Path(file).write_bytes(write(cards))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {'the draft' if of_draft else f'release {draft.live_version}'} to {file}.")

    def read(self, file: str, replace: bool, dry_run: bool) -> None:
        draft = read_draft()
        with open_input(file) as sheet:
            reading = read_uploaded_sheet(sheet, draft, replace=replace)
        if not dry_run:
            import_cards(reading.cards, draft.stamp, author="")
        if reading.ignored:
            self.stdout.write(f"Ignored columns: {', '.join(reading.ignored)}")
        for change in reading.changes:
            self.stdout.write(f"{change.card.code}: {change.summary}")
        if undone := draft.overwritten(reading.changes):
            self.stdout.write(f"Overwrites unpublished changes to: {', '.join(each.card.code for each in undone)}")
        for fault in reading.faults:
            self.stdout.write(f"To mend before publishing: {fault}")
        cards = f"{len(reading.changes)} card{'s' * (len(reading.changes) != 1)}"
        if not reading.changes:
            self.stdout.write("No changes.")
        elif dry_run:
            self.stdout.write(f"{cards} would change. This was a dry run.")
        else:
            self.stdout.write(f"{cards} changed in the draft. Players see that after `catalog publish`.")

    def publish(self, note: str) -> None:
        if len(note) > MAX_NOTE_LENGTH:
            raise CommandError(f"The note is over the limit of {MAX_NOTE_LENGTH} characters.")
        self.stdout.write(f"Release {publish_draft(note).version} is live.")
