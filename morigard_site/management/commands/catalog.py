import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import pluralize

from collection.catalog.actions import NothingToPublish, NothingToRollBack, publish_draft, roll_back
from collection.catalog.card import BASE_SET
from collection.catalog.changes import Tally
from collection.catalog.draft import Draft, read_draft
from collection.catalog.editing import import_cards, upload_art
from collection.catalog.models import MAX_NOTE_LENGTH, CardSet
from collection.catalog.player_notes import PlayerNote, read_player_note
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.reverts import find_reverts
from collection.catalog.sheets.writing import WRITERS
from collection.catalog.text import as_code, tidy
from collection.catalog.uploads.reading import read_uploaded_pictures, read_uploaded_sheet
from collection.core.rules import MAX_EXPANSION_SIZE

from ...messaging.tasks import sweep_messages
from ...runtime.preparation import prepare_site
from ..base import SiteCommand, open_input, readable_text
from ..set_verbs import SET_VERBS, add_set_verbs
from . import balance


class Command(SiteCommand):
    help = "Export, import, publish or roll back the catalog of cards, and manage its sets."

    def add_verbs(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        export = verbs.add_parser("export", help="Write the live release as a spreadsheet.")
        export.add_argument("file", metavar="FILE", help="Ends in .csv or .xlsx; - is CSV on standard output.")
        export.add_argument("--draft", action="store_true", help="Write the draft instead.")
        read = verbs.add_parser("import", help="Update the draft from a spreadsheet: all rows, or none.")
        read.add_argument("file", metavar="FILE", help="XLSX, ODS, XLS or CSV; - is standard input.")
        read.add_argument("--dry-run", action="store_true", help="Only show what would change.")
        read.add_argument("--replace", action="store_true", help="Make the file the set's whole draft.")
        upload = verbs.add_parser("upload", help="Put pictures into the draft: all of them, or none.")
        upload.add_argument("files", metavar="FILE", nargs="+", help="Each is named for its card's code or name.")
        for verb in (export, read, upload):
            verb.add_argument("--set", metavar="CODE", type=as_code, default=BASE_SET, help="The base set if left out.")
        publish = verbs.add_parser("publish", help="Publish the draft of every released set.")
        publish.add_argument(
            "--set", metavar="CODE", type=as_code, help="Also release this set. That cannot be undone."
        )
        publish.add_argument("--note", default="", help="What changed, for the list of releases.")
        text: dict[str, Any] = {"metavar": "TEXT", "type": readable_text, "default": ""}
        publish.add_argument("--player-note", dest="player_note_en", help="For every player's inbox.", **text)
        publish.add_argument("--player-note-ru", help="The same for those who read Russian.", **text)
        verbs.add_parser("rollback", help="Publish the previous release's cards again.")
        balance.Command().add_arguments(verbs.add_parser("balance", help=balance.Command.help))
        add_set_verbs(verbs)

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        try:
            match options["verb"]:
                case "export":
                    self.export(options["set"], options["file"], options["draft"])
                case "import":
                    self.read(options["set"], options["file"], options["replace"], options["dry_run"])
                case "upload":
                    self.upload(options["set"], options["files"])
                case "publish":
                    self.publish(tidy(options["note"]), options["set"], read_player_note(options))
                case "rollback":
                    self.stdout.write(str(roll_back()))
                case "balance":
                    balance.Command().execute(**options)
                case verb:
                    self.stdout.write(SET_VERBS[verb](options))
        except NothingToRollBack as news:
            self.stdout.write(str(news))
        except CatalogRefusal as refusal:
            count, reasons = len(refusal.reasons), tidy(" | ".join(refusal.reasons))
            raise CommandError(
                f"Nothing was changed, because of {count} problems: {reasons}" if count > 1 else reasons
            ) from None

    def export(self, set_code: str, file: str, of_draft: bool) -> None:
        write = WRITERS.get("csv" if file == "-" else Path(file).suffix.lower().removeprefix("."))
        if write is None:
            raise CommandError(f"The name {file!r} must end in .csv or .xlsx.")
        draft = read_draft(set_code)
        of_draft = of_draft or not draft.released
        cards = draft.cards if of_draft else draft.live
        if file == "-":
            sys.stdout.buffer.write(write(cards))
            return
        try:
            Path(file).write_bytes(write(cards))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {'the draft' if of_draft else f'release {draft.live_version}'} to {file}.")

    def read(self, set_code: str, file: str, replace: bool, dry_run: bool) -> None:
        draft, advice = read_draft(set_code), "To bring in new cards, replace the whole draft with --replace."
        try:
            with open_input(file) as sheet:
                reading = read_uploaded_sheet(sheet, draft, replace=replace, how_to_replace=advice)
        except CatalogRefusal as refusal:
            if set_code != BASE_SET or not CardSet.objects.exclude(pk=BASE_SET).exists():
                raise
            # The advice is on replacing the base set, which would mislead a curator who only forgot the option.
            reminder = "The file was read as the base set; if it holds another, add --set CODE."
            raise CatalogRefusal(f"{reminder} {refusal.reasons[0]}", *refusal.reasons[1:]) from None
        reverts = find_reverts(draft, reading.changes)
        if not dry_run:
            import_cards(reading.cards, draft.stamp, author="", set_code=set_code)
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
        self.stdout.write(_outcome(reading.tally, dry_run, _publishing(draft)))

    def upload(self, set_code: str, files: list[str]) -> None:
        draft = read_draft(set_code)
        if len(files) > MAX_EXPANSION_SIZE:
            raise CommandError(f"No set has more than {MAX_EXPANSION_SIZE} cards, and these are {len(files)} files.")
        with ExitStack() as opened:
            uploads: list[Any] = [File(opened.enter_context(open_input(file)), Path(file).name) for file in files]
            pictures = read_uploaded_pictures(uploads, draft.cards)
        upload_art(pictures, "", set_code)
        self.stdout.write(f"Pictures for {_cards(len(pictures))} are in the draft. {_publishing(draft)}")

    def publish(self, note: str, releasing: str | None, player_note: PlayerNote) -> None:
        if len(note) > MAX_NOTE_LENGTH:
            raise CommandError(f"The note is over the limit of {MAX_NOTE_LENGTH} characters.")
        try:
            release = publish_draft(note, releasing=releasing, player_note=player_note)
        except NothingToPublish as news:
            self.stdout.write(str(news))
        else:
            self.stdout.write(f"Release {release.version} is live.")
            sweep_messages()  # so that changed cards have been told of when the command ends
        if codes := ", ".join(CardSet.objects.filter(released=False).values_list("code", flat=True)):
            self.stdout.write(f"Still in preparation: {codes}. To release a set, add --set CODE.")


def _publishing(draft: Draft) -> str:
    return f"Players see that after `catalog publish{'' if draft.released else f' --set {draft.set_code}'}`."


def _outcome(tally: Tally, dry_run: bool, next_step: str) -> str:
    added, changed, removed = map(len, tally)
    if not any(tally):
        return "No changes."
    if added or removed:
        counts = f"{_cards(added)} {'would be ' * dry_run}added, {changed} changed and {removed} removed"
    else:
        counts = f"{_cards(changed)} {'would change' if dry_run else 'changed'}"
    if dry_run:
        return f"{counts}. This was a dry run."
    return f"{counts} in the draft. {next_step}"


def _cards(count: int) -> str:
    return f"{count} card{pluralize(count)}"
