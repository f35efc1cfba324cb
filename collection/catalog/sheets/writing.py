import csv
from collections.abc import Callable, Sequence
from io import BytesIO, StringIO

from openpyxl import Workbook
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from ..card import SIDES, Card
from .cells import escape_cell
from .columns import COLUMNS

_WIDTHS = {"code": 22, "name": 26, "race": 12, "tier": 10, "lore": 80}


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
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Morigard", "B2"
    for place, column in enumerate(COLUMNS, 1):
        sheet.cell(1, place, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(place)].width = _WIDTHS.get(column[:4], 8)
        for number, card in enumerate(cards, 2):
            value = getattr(card, column)
            if column in SIDES:
                sheet.cell(number, place, value)
            elif value:
                # In XLSX the cell's type keeps it text, so only what `read_cell` would misread needs an apostrophe.
                cell = sheet.cell(
                    number, place, escape_cell(value) if value[0] == "'" or value in ERROR_CODES else value
                )
                cell.data_type, cell.number_format = "s", "@"
    content = BytesIO()
    book.save(content)
    return content.getvalue()


WRITERS: dict[str, Callable[[Sequence[Card]], bytes]] = {"csv": write_csv, "xlsx": write_xlsx}
