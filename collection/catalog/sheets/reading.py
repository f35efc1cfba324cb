"""Works out what the draft would be after importing a spreadsheet. Nothing is written here."""

import re
from collections import defaultdict
from dataclasses import asdict
from typing import IO, Any

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from collection.core.rules import MAX_VALUE

from ..card import SIDES, Card
from ..changes import compare
from ..draft import Draft
from ..invariants import frozen_fields, frozen_reason, value_problem
from ..models import label_of
from ..refusals import CatalogRefusal
from ..text import code_for, fold, tidy
from .cells import BadCell, has_lost_letters, read_cell
from .columns import meaning
from .grids import Grid, Row, read_grid
from .layout import heading_of, match_columns
from .preview import ImportPreview

_NEEDED_TO_REPLACE = ("name_ru", "race", "tier", *SIDES)
_FOOTER = re.compile(r"(total|итого|всего)( cards| карт)?:?( \d+( cards| карты?)?)?|```")

Fields = dict[str, Any]


def read_sheet(file: IO[bytes], draft: Draft, *, replace: bool = False) -> ImportPreview:
    """Refuses with every problem of the file, by row and column."""
    reader = _Reader(read_grid(file), draft, replace)
    cards = reader.read()
    return ImportPreview(cards, compare(draft.cards, cards), draft.faults_of(cards), reader.ignored)


class _Reader:
    def __init__(self, grid: Grid, draft: Draft, replace: bool) -> None:
        self.grid, self.draft, self.replace = grid, draft, replace
        self.known = {card.code: card for card in draft.cards}
        self.named: dict[tuple[str, str], list[Card]] = defaultdict(list)
        for card in draft.cards:
            self.named["name_ru", fold(card.name_ru)].append(card)
            self.named["name_en", fold(card.name_en)].append(card)
        self.places, self.rivals, self.ignored = match_columns(grid, self.known, _NEEDED_TO_REPLACE if replace else ())
        self.written: set[str] = set()  # the codes that rows give themselves
        self.rows: dict[str, int] = {}  # by code
        self.problems: list[tuple[int, int, str]] = []

    def read(self) -> list[Card]:
        self._check_header()
        self._refuse_problems()
        rows = [(row.number, self._read_row(row)) for row in self.grid.rows if self._holds_a_card(row)]
        if not rows:
            raise CatalogRefusal(_("The file has a header but no cards."))
        self.written = {fields.get("code", "") for _number, fields in rows}
        taken = {*self.known, *self.written}
        read = {}
        for number, fields in rows:
            if card := self._make_card(number, fields, taken):
                read[card.code] = card
        # The draft keeps its order, however the rows were sorted, unless it is another set of cards.
        cards = list((read if self.replace and read.keys() != self.known.keys() else self.known | read).values())
        self._check_frozen(cards)
        self._refuse_problems()
        return cards

    def _check_header(self) -> None:
        number = self.grid.header.number
        for column, heading in self.rivals:
            twice = _("The column “%(heading)s” means the same. Remove or rename one of them.")
            self._note(number, column, twice % {"heading": heading})
        missing = [label_of(column) for column in _NEEDED_TO_REPLACE if column not in self.places]
        if self.replace and missing:
            message = _("To replace the whole draft, the file also needs these columns: %(columns)s.")
            message %= {"columns": ", ".join(missing)}
            if self.ignored:
                message += " " + _("These were not understood: %(columns)s.") % {"columns": ", ".join(self.ignored)}
            self._note(number, None, message)

    def _holds_a_card(self, row: Row) -> bool:
        """False for a note outside the known columns, a repeated header, a group's heading, totals or dashes."""
        cells = [tidy(row.cell(place)) for place in self.places.values()]
        words = [fold(cell) for cell in cells if cell and not re.fullmatch(r"[\d.,]+", cell)]
        if len(words) == 1 and not self._is_known(words[0]):
            heads_a_group = sum(map(bool, cells)) == 1 and (meaning("race", words[0]) or meaning("tier", words[0]))
            if heads_a_group or _FOOTER.fullmatch(words[0]):
                return False
        if all(re.fullmatch(":?[-–—]*:?", cell) for cell in cells):
            return False
        return cells != [tidy(self.grid.header.cells[place]) for place in self.places.values()]

    def _is_known(self, word: str) -> bool:
        return bool(word in self.known or self.named["name_ru", word] or self.named["name_en", word])

    def _read_row(self, row: Row) -> Fields:
        """A cell that cannot be read is noted, and is None."""
        if "".join(row.cells[len(self.grid.header.cells) :]).strip():
            message = _("There are more cells than the header has. Put text that holds a separator in quotation marks.")
            self._note(row.number, None, message)
        fields: Fields = dict.fromkeys(self.places)
        for column, place in self.places.items():
            try:
                fields[column] = read_cell(column, row.cell(place))
            except BadCell as problem:
                self._note(row.number, column, str(problem))
        return fields

    def _make_card(self, number: int, fields: Fields, taken: set[str]) -> Card | None:
        code = self._identify(number, fields, taken)
        known = self.known.get(code or "")
        kept: Fields = {"name_en": ""} if known is None else asdict(known)
        if known and self.replace and fold(known.name_ru) != fold(fields["name_ru"] or ""):
            kept = {"name_en": "", "art": known.art}  # the old English name and lore would not fit
        whole = kept | fields | {"code": code}
        for column, value in fields.items():
            if isinstance(value, str) and has_lost_letters(value) and not (known and value == getattr(known, column)):
                self._note(number, column, _("The letters were lost in saving. Save as XLSX, or as CSV in UTF-8."))
        for side in SIDES:
            value, tier = whole.get(side), whole.get("tier")
            # Where the tier is unknown, only a value that fits no tier is surely wrong.
            if value is not None and (tier or value != MAX_VALUE) and (problem := value_problem(value, tier or "")):
                self._note(number, side if side in fields else "tier", problem)
        return None if None in whole.values() else Card(**whole)

    def _identify(self, number: int, fields: Fields, taken: set[str]) -> str | None:
        """The row's code: as written, or of the card with its name, or a new one."""
        code: str | None = fields.get("code", "")
        if code == "":
            code = self._code_by_name(number, fields, taken)
        elif code and not self.replace and code not in self.known:
            self._note(number, "code", self._unknown(code))
            return None
        if code in self.rows:
            self._note(number, "code", _("Row %(row)d is the same card.") % {"row": self.rows[code]})
            return None
        if code:
            self.rows[code] = number
        return code

    def _code_by_name(self, number: int, fields: Fields, taken: set[str]) -> str | None:
        column = "name_ru" if "name_ru" in fields else "name_en"
        if not (name := fields.get(column)):
            if name is not None or column not in fields:
                self._note(number, "code", _("The cell is empty."))
            return None
        namesakes = self.named[column, fold(name)]
        if self.replace:
            free = [card for card in namesakes if card.code not in self.rows and card.code not in self.written]
            free.sort(key=lambda card: (card.race != fields["race"], card.tier != fields["tier"]))
            code = free[0].code if free else code_for(name, taken)
            taken.add(code)
            return code
        if len(namesakes) == 1:
            return namesakes[0].code
        several = _("Several cards have this name. Give the code too.")
        self._note(number, column, several if namesakes else self._unknown(name))
        return None

    def _unknown(self, word: str) -> str:
        if self.draft.frozen:
            way_out = _(
                "A booster has been sold, so no code can be added or changed. "
                "Give an existing card a new name, picture and values instead."
            )
        else:
            way_out = _("To bring in new cards, replace the whole draft (--replace on the command line).")
        return _("The draft has no card “%(card)s”.") % {"card": word} + " " + way_out

    def _check_frozen(self, cards: list[Card]) -> None:
        missing = []
        for change in self.draft.forbidden(cards):
            if change.after:
                for column in frozen_fields(change):
                    self._note(self.rows[change.card.code], column, frozen_reason(change))
            elif change.card.code not in self.rows:
                missing.append(change.card.code)
        if missing:
            message = _(
                "A booster has been sold and players may own these cards, so the file must keep them: %(codes)s."
            )
            self._note(self.grid.header.number, None, message % {"codes": ", ".join(missing)})

    def _note(self, number: int, column: str | None, problem: str) -> None:
        place = self.places.get(column or "", -1)
        if place < 0:
            where = _("Row %(row)d") % {"row": number}
        else:
            heading = heading_of(self.grid.header.cells[place])
            where = _("Row %(row)d, column %(letter)s (%(heading)s)")
            where %= {"row": number, "letter": get_column_letter(place + 1), "heading": heading}
        self.problems.append((number, place, f"{where}: {problem}"))

    def _refuse_problems(self) -> None:
        if self.problems:
            raise CatalogRefusal(*(problem for _number, _place, problem in sorted(set(self.problems))))
