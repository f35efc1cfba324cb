import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from collection.catalog.actions import NothingToPublish, NothingToRollBack, publish_draft, roll_back
from collection.catalog.changes import Tally
from collection.catalog.draft import read_draft
from collection.catalog.editing import import_cards
from collection.catalog.models import MAX_NOTE_LENGTH
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.reverts import find_reverts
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
        read.add_argument("file", metavar="FILE", help="XLSX, ODS, XLS or CSV; - is standard input.")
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
        except (NothingToPublish, NothingToRollBack) as news:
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
        draft, advice = read_draft(), "To bring in new cards, replace the whole draft with --replace."
        with open_input(file) as sheet:
            reading = read_uploaded_sheet(sheet, draft, replace=replace, how_to_replace=advice)
        reverts = find_reverts(draft, reading.changes)
        if not dry_run:
            import_cards(reading.cards, draft.stamp, author="")
        for note in reading.notes:
            self.stderr.write(note, self.style.WARNING)
        if reading.ignored:
            self.stdout.write(f"Ignored columns: {', '.join(reading.ignored)}")
        for change in reading.changes:
            # The summary of a card that is added or removed has its name.
            self.stdout.write(f"{reading.name(change.card) if change.fields else change.card.code}: {change.summary}")
        for warning, changes in [
            ("Overwrites unpublished changes to", draft.overwritten(reading.changes)),
            ("Undoes published changes, as an older export would, to", [revert.change for revert in reverts]),
        ]:
            if changes:
                self.stdout.write(f"{warning}: {', '.join(reading.name(change.card) for change in changes)}")
        for fault in reading.to_mend:
            self.stdout.write(f"To mend before publishing: {fault}")
        self.stdout.write(_outcome(reading.tally, dry_run))

    def publish(self, note: str) -> None:
        if len(note) > MAX_NOTE_LENGTH:
            raise CommandError(f"The note is over the limit of {MAX_NOTE_LENGTH} characters.")
        self.stdout.write(f"Release {publish_draft(note).version} is live.")


def _outcome(tally: Tally, dry_run: bool) -> str:
    added, changed, removed = map(len, tally)
    if not any(tally):
        return "No changes."
    if added or removed:
        counts = f"{_cards(added)} {'would be ' * dry_run}added, {changed} changed and {removed} removed"
    else:
        counts = f"{_cards(changed)} {'would change' if dry_run else 'changed'}"
    if dry_run:
        return f"{counts}. This was a dry run."
    return f"{counts} in the draft. Players see that after `catalog publish`."


def _cards(count: int) -> str:
    return f"{count} card{pluralize(count)}"
