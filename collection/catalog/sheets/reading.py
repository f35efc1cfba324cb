"""Works out what the draft would be after importing a spreadsheet. Nothing is written here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.core.rules import MAX_VALUE

from ..card import SIDES, TEXTS, Card, Race, Tier
from ..changes import Change, compare
from ..draft import Draft
from ..invariants import frozen_fields, too_late_to_replace, value_problem
from ..models import label_of
from ..refusals import CatalogRefusal
from ..text import code_for, fold
from ..wording import MAX_LISTED, some_of
from .cells import has_lost_letters
from .columns import sides_in
from .grids import Grid, read_grid
from .layout import match_columns
from .preview import ImportPreview
from .problems import Problems
from .rows import Fields, read_rows

_NEEDED_TO_REPLACE = ("race", "tier", *SIDES)
_NAMES = ("name_ru", "name_en")


def read_sheet(file: IO[bytes], draft: Draft, *, replace: bool = False, how_to_replace: str = "") -> ImportPreview:
    """Refuses with every problem of the file, by row and column.

    `how_to_replace` is the caller's advice for a file of new cards that was not sent as a replacement.
    """
    reader = _Reader(read_grid(file), draft, replace, how_to_replace)
    cards = reader.read()
    changes = compare(draft.cards, cards)
    notes = list(_notes(reader, cards, changes))
    return ImportPreview(cards, changes, draft.faults_of(cards), reader.layout.ignored, notes, bool(reader.written))


class _Reader:
    def __init__(self, grid: Grid, draft: Draft, replace: bool, how_to_replace: str) -> None:
        self.grid, self.draft, self.replace, self.how_to_replace = grid, draft, replace, how_to_replace
        self.known = {card.code: card for card in draft.cards}
        self.named: dict[tuple[str, str], list[Card]] = defaultdict(list)
        for card in draft.cards:
            for column in _NAMES:
                self.named[column, fold(getattr(card, column))].append(card)
        self.layout = match_columns(grid, self.known, _NEEDED_TO_REPLACE if replace else ())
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
        taken = {*self.known, *self.written}
        read = {}
        for number, fields in self.rows.items():
            if card := self._make_card(number, fields, taken):
                read[card.code] = card
        # The draft keeps its order, however the rows were sorted, unless it is another set of cards.
        cards = list((read if self.replace and read.keys() != self.known.keys() else self.known | read).values())
        self._check_frozen(cards)
        if self.unknown:
            self._note_unknown()
        self.problems.refuse_if_any()
        return cards

    def _check_header(self) -> None:
        number, places = self.grid.header.number, self.layout.places
        for column, heading in self.layout.rivals:
            twice = _("The column “%(heading)s” means the same. Remove or rename one of them.")
            self.problems.note(number, column, twice % {"heading": heading})
        has_names = bool(places.keys() & _NAMES)
        missing = [] if has_names else [_("name")]
        missing += [label_of(column) for column in _NEEDED_TO_REPLACE if column not in places]
        if self.replace and missing:
            message = _("To replace the whole draft, the file also needs these columns: %(columns)s.")
            message %= {"columns": ", ".join(missing)}
        elif not has_names and "code" not in places:
            message = _("The file needs a column of codes or of names, to say which card each row is.")
        else:
            return
        if ignored := self.layout.ignored:
            message += " " + _("These were not understood: %(columns)s.") % {"columns": ", ".join(ignored)}
        self.problems.note(number, None, message)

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
                "art": known.art if known else "",
            } | fields
        for column, value in fields.items():
            if isinstance(value, str) and has_lost_letters(value) and not (known and value == getattr(known, column)):
                message = _("The letters were lost in saving. Save as XLSX, or as CSV in UTF-8.")
                self.problems.note(number, column, message)
        if self.replace and "name_ru" not in fields and fields["name_en"] == "":
            self.problems.note(number, "name_en", _("The cell is empty."))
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
        elif code and not self.replace and code not in self.known:
            self.unknown.append(number)
            return None
        if code in self.numbers:
            self.problems.note(number, "code", _("Row %(row)d is the same card.") % {"row": self.numbers[code]})
            return None
        if code:
            self.numbers[code] = number
        return code

    def _code_by_name(self, number: int, fields: Fields, taken: set[str]) -> str | None:
        column = _naming_column(fields)
        if not (name := fields.get(column)):
            if name is not None or column not in fields:
                self.problems.note(number, column if column in fields else "code", _("The cell is empty."))
            return None
        namesakes = self.named[column, fold(name)]
        if not namesakes and name == fields.get("name_en"):
            # A card with a name in one language shows it in both.
            namesakes = self.named["name_ru", fold(name)] or self.named["name_en", fold(name)]
        if self.replace:
            free = [card for card in namesakes if card.code not in self.numbers and card.code not in self.written]
            free.sort(key=lambda card: (card.race != fields["race"], card.tier != fields["tier"]))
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

    def _check_frozen(self, cards: list[Card]) -> None:
        forbidden = self.draft.forbidden(cards)
        self.unknown += [self.numbers[change.card.code] for change in forbidden if not change.before]
        if len(self.unknown) > MAX_LISTED:
            return  # it is another catalog, and one message says so
        for change in forbidden:
            if change.before and change.after:
                labels = {"race": Race(change.before.race).label, "tier": Tier(change.before.tier).label}
                message = _(
                    "A booster has been sold, so this must stay “%(value)s”. "
                    "Write the card over one of the race and tier that you need instead."
                )
                for column in frozen_fields(change):
                    self.problems.note(self.numbers[change.card.code], column, message % {"value": labels[column]})
        missing = [change.card for change in forbidden if change.card.code not in self.numbers]
        # A card that seems to be missing may be one of the unknown ones, under a new name.
        if missing and not self.unknown:
            message = _(
                "A booster has been sold and players may own these cards, so the file must keep them: %(cards)s."
            )
            names = [card.code if self.written else card.name(get_language()) for card in missing]
            self.problems.note_general(message % {"cards": some_of(names)})

    def _note_unknown(self) -> None:
        """One message for all the unknown cards, with the way out."""
        rows = {number: self.rows[number] for number in sorted(self.unknown)}
        columns = {number: "code" if fields.get("code") else _naming_column(fields) for number, fields in rows.items()}
        advice = self._advice(by_name=set(columns.values()) != {"code"})
        if len(rows) == 1:
            ((number, column),) = columns.items()
            message = _("The draft has no card “%(card)s”.") % {"card": rows[number][column]}
            self.problems.note(number, column, f"{message} {advice}".strip())
        else:
            cards = [
                _("“%(card)s” (row %(row)d)") % {"card": rows[number][column], "row": number}
                for number, column in columns.items()
            ]
            message = _("The draft does not have these cards: %(cards)s.") % {"cards": some_of(cards)}
            self.problems.note_general(f"{message} {advice}".strip())

    def _advice(self, *, by_name: bool) -> str:
        rename = _("To rename a card, give its code in a “code” column. An export has every card’s code.")
        if not self.draft.frozen:
            return f"{self.how_to_replace} {rename}".strip() if by_name else self.how_to_replace
        if len(self.unknown) > MAX_LISTED:
            return too_late_to_replace()
        if by_name:
            return _("A booster has been sold, so no card can be added.") + " " + rename
        return _(
            "A booster has been sold, so no code can be added or changed. "
            "Give an existing card a new name, picture and values instead."
        )


def _naming_column(fields: Fields) -> str:
    """The name that identifies a row without a code."""
    return "name_ru" if "name_ru" in fields else "name_en"


def _notes(reader: _Reader, cards: list[Card], changes: list[Change]) -> Iterator[str]:
    layout = reader.layout
    if reader.grid.code_page:
        yield _(
            "The file is not in Unicode, and was read as %(encoding)s. "
            "If its text looks wrong, save it as XLSX, or as CSV in UTF-8."
        ) % {"encoding": reader.grid.code_page}
    if layout.sides and not sides_in(heading := layout.headings[layout.places["top"]]):
        yield _(
            "“%(heading)s” was read clockwise: top, right, bottom, left. "
            "For another order, give it in the heading, as in “Values (top, left, right, bottom)”."
        ) % {"heading": heading}
    if reader.replace and "name_ru" not in layout.places:
        yield _("The file has no Russian names, so the English ones are used for both languages.")
    kept = dict.fromkeys(card.code for card in cards if card.code in reader.known)
    if list(kept) != [code for code in reader.known if code in kept]:
        yield _("The cards that stay change their order to the file’s.")
    renamed = [change.card for change in changes if set(change.fields) & set(_NAMES)]
    stale = [text for text in TEXTS if text not in layout.places and any(getattr(card, text) for card in renamed)]
    if stale and not reader.replace:
        message = _("The renamed cards keep their old text where the file has no column: %(columns)s.")
        yield message % {"columns": ", ".join(map(label_of, stale))}
