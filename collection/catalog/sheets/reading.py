"""Works out what the draft would be after importing a spreadsheet. Nothing is written here."""

from collections import defaultdict
from dataclasses import asdict
from typing import IO

from django.utils.translation import gettext as _

from collection.core.rules import MAX_VALUE

from ..card import BASE_SET, NAMES, SIDES, Card, Tier
from ..changes import compare
from ..draft import Draft
from ..invariants import code_taken, value_problem
from ..models import label_of
from ..refusals import CatalogRefusal
from ..text import code_for, fold
from .barred import BarredRows
from .cells import has_lost_letters
from .grids import Grid, read_grid
from .layout import match_columns
from .notes import notes_on
from .preview import ImportPreview
from .problems import Problems
from .rows import Fields, naming_column, read_rows


def read_sheet(file: IO[bytes], draft: Draft, *, replace: bool = False, how_to_replace: str = "") -> ImportPreview:
    """Refuses with every problem of the file, by row and column.

    `how_to_replace` is the caller's advice for a file of new cards that was not sent as a replacement.
    """
    reader = _Reader(read_grid(file), draft, replace or not draft.cards, how_to_replace)
    cards = reader.read()
    changes = compare(draft.cards, cards)
    notes = list(notes_on(reader.grid, reader.layout, draft.cards, cards, replace=reader.replace))
    return ImportPreview(cards, changes, draft.faults_of(cards), reader.layout.ignored, notes, bool(reader.written))


class _Reader:
    def __init__(self, grid: Grid, draft: Draft, replace: bool, how_to_replace: str) -> None:
        self.grid, self.draft, self.replace, self.how_to_replace = grid, draft, replace, how_to_replace
        self.known = {card.code: card for card in draft.cards}
        self.named: dict[tuple[str, str], list[Card]] = defaultdict(list)
        for card in draft.cards:
            for column in NAMES:
                self.named[column, fold(getattr(card, column))].append(card)
        # An expansion has only booster cards, so its file needs no tiers.
        self.needed = ("race", "tier", *SIDES) if draft.set_code == BASE_SET else ("race", *SIDES)
        self.layout = match_columns(grid, self.known, self.needed if replace else ())
        self.missing = [] if self.layout.places.keys() & NAMES else [_("name")]
        self.missing += [label_of(column) for column in self.needed if column not in self.layout.places]
        # The base set's size is fixed, so a card that it lacks is more likely a slip than an addition.
        self.adds = replace or not (draft.set_code == BASE_SET or draft.frozen or self.missing)
        self.problems = Problems(self.layout)
        self.rows: dict[int, Fields] = {}  # by number
        self.written: set[str] = set()  # the codes that rows give themselves
        self.numbers: dict[str, int] = {}  # of the rows, by code
        self.unknown: list[int] = []  # the rows of cards that the draft does not have and cannot get

    def read(self) -> list[Card]:
        self._check_header()
        self.problems.refuse_if_any()
        known = {*self.known, *(name for _column, name in self.named)}
        self.rows = read_rows(self.grid, self.layout, known, self.problems, replace=self.replace)
        if not self.rows:
            raise CatalogRefusal(_("The file has a header but no cards."))
        self.written = {code for fields in self.rows.values() if (code := fields.get("code"))}
        taken = {*self.known, *self.written, *self.draft.taken}
        read = {}
        for number, fields in self.rows.items():
            if card := self._make_card(number, fields, taken):
                read[card.code] = card
        # The draft keeps its order, however the rows were sorted, unless it is another set of cards.
        cards = list((read if self.replace and read.keys() != self.known.keys() else self.known | read).values())
        barred = BarredRows(self.draft, self.rows, self.unknown, self.problems)
        barred.check_frozen(cards, self.numbers)
        barred.note_unknown(self.how_to_replace if self.draft.set_code == BASE_SET else self._how_to_add())
        self.problems.refuse_if_any()
        return cards

    def _check_header(self) -> None:
        number, places = self.grid.header.number, self.layout.places
        for column, heading in self.layout.rivals:
            twice = _("The column “%(heading)s” means the same. Remove or rename one of them.")
            self.problems.note(number, column, twice % {"heading": heading})
        if self.missing and not self.known:
            message = self._how_to_add()
        elif self.missing and self.replace:
            message = _("To replace the whole draft, the file also needs these columns: %(columns)s.")
            message %= {"columns": ", ".join(self.missing)}
        elif not places.keys() & {"code", *NAMES}:
            message = _("The file needs a column of codes or of names, to say which card each row is.")
        else:
            return
        if ignored := self.layout.ignored:
            message += " " + _("These were not understood: %(columns)s.") % {"columns": ", ".join(ignored)}
        self.problems.note(number, None, message)

    def _how_to_add(self) -> str:
        return _("To add cards, the file also needs these columns: %(columns)s.") % {"columns": ", ".join(self.missing)}

    def _make_card(self, number: int, fields: Fields, taken: set[str]) -> Card | None:
        code = self._identify(number, fields, taken)
        known = self.known.get(code or "")
        if known and not self.replace:
            whole = asdict(known) | fields
        else:
            # Nothing that a spreadsheet can hold is inherited from the card that had the code before.
            whole = {
                "name_ru": fields.get("name_en") or None,
                "name_en": "",
                "tier": None if "tier" in self.needed else Tier.BOOSTER.value,
                "art": known.art if known else "",
                "set": self.draft.set_code,
            } | fields
            if self.adds and "name_ru" not in fields and fields["name_en"] == "":
                self.problems.note(number, "name_en", _("The cell is empty."))
        for column, value in fields.items():
            if isinstance(value, str) and has_lost_letters(value) and not (known and value == getattr(known, column)):
                message = _("The letters were lost in saving. Save as XLSX, or as CSV in UTF-8.")
                self.problems.note(number, column, message)
        for side in SIDES:
            value, tier = whole.get(side), whole.get("tier")
            # Where the tier is unknown, only a value that fits no tier is surely wrong.
            if value is not None and (tier or value != MAX_VALUE) and (problem := value_problem(value, tier or "")):
                self.problems.note(number, side if side in fields else "tier", problem)
        whole["code"] = code
        return None if None in whole.values() else Card(**whole)

    def _identify(self, number: int, fields: Fields, taken: set[str]) -> str | None:
        """The row's code: as written, or of the card with its name, or a new one."""
        code: str | None = fields.get("code", "")
        if code == "":
            code = self._code_by_name(number, fields, taken)
        elif code and code in self.draft.taken and code not in self.known:
            self.problems.note(number, "code", code_taken(self.draft.taken[code]))
            return None
        elif code and not self.adds and code not in self.known:
            self.unknown.append(number)
            return None
        if code in self.numbers:
            self.problems.note(number, "code", _("Row %(row)d is the same card.") % {"row": self.numbers[code]})
            return None
        if code:
            self.numbers[code] = number
        return code

    def _code_by_name(self, number: int, fields: Fields, taken: set[str]) -> str | None:
        column = naming_column(fields)
        if not (name := fields.get(column)):
            if name is not None or column not in fields:
                self.problems.note(number, column if column in fields else "code", _("The cell is empty."))
            return None
        namesakes = self.named[column, fold(name)]
        if not namesakes and name == fields.get("name_en"):
            # A card with a name in one language shows it in both.
            namesakes = self.named["name_ru", fold(name)] or self.named["name_en", fold(name)]
        if self.replace or (self.adds and not namesakes):
            free = [card for card in namesakes if card.code not in self.numbers and card.code not in self.written]
            free.sort(key=lambda card: (card.race != fields["race"], card.tier != fields.get("tier")))
            code = free[0].code if free else code_for(name, taken)
            taken.add(code)
            return code
        if len(namesakes) == 1:
            return namesakes[0].code
        if namesakes:
            self.problems.note(number, column, _("Several cards have this name. Give the code too."))
        elif not has_lost_letters(name):
            self.unknown.append(number)
        return None
