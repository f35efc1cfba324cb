import csv
import re
from collections.abc import Callable, Sequence
from io import BytesIO, StringIO

from django.utils.text import capfirst
from django.utils.translation import get_language
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from ..card import SIDES, Card, Race, Tier
from ..models import label_of
from .cells import ERROR, escape_cell
from .columns import COLUMNS

_WIDTHS = {"code": 22, "name": 26, "race": 12, "tier": 15, "lore": 80}


def write_csv(cards: Sequence[Card]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for card in cards:
        writer.writerow(
            getattr(card, column) if column in SIDES else escape_cell(getattr(card, column)) for column in COLUMNS
        )
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(cards: Sequence[Card]) -> bytes:
    """In any language but English, the headings, races and tiers are the admin's words for them."""
    translated = get_language() != "en"
    words = {"race": dict(Race.choices), "tier": dict(Tier.choices)} if translated else {}
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Morigard", "B2"
    for place, column in enumerate(COLUMNS, 1):
        sheet.cell(1, place, capfirst(label_of(column)) if translated else column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(place)].width = _WIDTHS.get(column[:4], 9)
        for number, card in enumerate(cards, 2):
            value = getattr(card, column)
            if column in SIDES:
                sheet.cell(number, place, value)
            elif column in words:
                sheet.cell(number, place, str(words[column][value]))
            elif value:
                cell = sheet.cell(number, place, _as_xlsx_text(value))
                cell.data_type, cell.number_format = "s", "@"
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _as_xlsx_text(text: str) -> str:
    # The cell's type keeps it text, so only what `read_cell` would misread needs an apostrophe.
    text = escape_cell(text) if text[0] == "'" or ERROR.fullmatch(text) else text
    # XLSX reads `_x0041_` as the letter A, unless its first underscore is itself written that way.
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


WRITERS: dict[str, Callable[[Sequence[Card]], bytes]] = {"csv": write_csv, "xlsx": write_xlsx}
