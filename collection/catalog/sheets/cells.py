"""One cell's text as a card's field, and back."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from collection.core.rules import MAX_VALUE

from ..card import MAX_LORE_LENGTH, MAX_NAME_LENGTH, SIDES, Race, Tier
from ..invariants import code_problem
from ..text import as_code, fold, tidy
from .columns import meaning

# A formula's errors, as Excel and LibreOffice show them in English and in Russian.
ERROR = re.compile(
    r"#(NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|ПУСТО!|ДЕЛ/0!|ЗНАЧ!|ССЫЛКА!|ИМЯ\?|ЧИСЛО!|Н/Д)|(Err|Ошибка):\d{3}"
)
# What a spreadsheet program would take for a formula, an error, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    rf"'*([=+\-@#＝＋－＠].*|\d[\d\s.,:/%e+-]*|true|false|истина|ложь|{ERROR.pattern})", re.IGNORECASE
)
# Games of this kind print 10 as A. The second one is Cyrillic.
_TEN = ("a", "а")


class BadCell(ValueError):
    pass


def escape_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for something else. `read_cell` removes it."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def read_cell(column: str, cell: str) -> str | int:
    text = tidy(cell)
    if "\ufffd" in cell:
        raise BadCell(_("The letters were lost in saving. Save as XLSX, or as CSV in UTF-8."))
    if ERROR.fullmatch(text):
        raise BadCell(_("The cell holds the error %(value)s.") % {"value": text})
    if text.startswith("'") and _NOT_TEXT.fullmatch(text):
        text = text[1:]
    if not text:
        if column in ("code", "name_en", "lore_ru", "lore_en"):
            return ""
        raise BadCell(_("The cell is empty."))
    if column in SIDES:
        return _read_value(text)
    if column in ("race", "tier"):
        return _read_choice(column, text)
    if column == "code":
        if problem := code_problem(as_code(text)):
            raise BadCell(problem)
        return as_code(text)
    longest = MAX_NAME_LENGTH if column.startswith("name") else MAX_LORE_LENGTH
    if len(text) > longest:
        raise BadCell(_("The text is over the limit of %(limit)d characters.") % {"limit": longest})
    return text


def has_lost_letters(text: str) -> bool:
    """Whether the text is only question marks, as Russian becomes when saved in a Western encoding."""
    return "??" in text and not any(map(str.isalpha, text))


def four_values(cell: str) -> list[str] | None:
    """The parts of a cell that holds a whole card's values: `4/2/8/3`, `[4, 2, 8, 3]` or `4283`."""
    parts = re.findall(r"[^\s,;/|()\[\]–—-]+", fold(cell))
    parts = list(parts[0]) if len(parts) == 1 else parts
    return parts if len(parts) == len(SIDES) and all(part.isdecimal() or part in _TEN for part in parts) else None


def _read_value(text: str) -> int:
    if fold(text) in _TEN:
        return MAX_VALUE
    if written := re.fullmatch(r'(?:=")?\+?([0-9]{1,6}(?:[.,][0-9]*)?(?:e\+?0*[0-9])?)"?', fold(text)):
        number = Decimal(written[1].replace(",", "."))
        if number == int(number):
            return int(number)
    raise BadCell(_("“%(value)s” is not a whole number from 1 to 10.") % {"value": text[:40]})


def _read_choice(column: str, text: str) -> str:
    if choice := meaning(column, text):
        return choice
    labels = Race.labels if column == "race" else Tier.labels
    message = _("“%(value)s” is none of these: %(choices)s.")
    raise BadCell(message % {"value": text[:40], "choices": ", ".join(map(str, labels))})
