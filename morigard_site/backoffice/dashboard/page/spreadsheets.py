"""A table as a file. Numbers and dates stay numbers and dates, and text stays text."""

import csv
from collections.abc import Callable, Iterator
from datetime import date
from io import BytesIO, StringIO
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from collection.catalog.sheets.cells import escape_cell

from .tables import Interval, Table

_FORMATS = {float: "0.0%", date: "yyyy-mm-dd"}


def write_csv(table: Table) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    for row in _grid(table):
        writer.writerow(escape_cell(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(table: Table) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Morigard", "B2"
    for number, row in enumerate(_grid(table), 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
                cell.data_type = "s"  # or text that begins with = would be a formula
            else:
                cell.value, cell.number_format = value, _FORMATS.get(type(value), "General")
    for place, heading in enumerate(sheet[1], 1):
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[get_column_letter(place)].width = 32 if place == 1 else 18
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _grid(table: Table) -> Iterator[list[Any]]:
    """The headings and the rows. An interval takes three columns."""
    headings = []
    for column in table.columns:
        patterns = ["%s", _("%s: at least"), _("%s: at most")] if column.has_intervals else ["%s"]
        headings += [pattern % column.title for pattern in patterns]
    yield headings
    for row in [*table.rows, *([table.total] if table.rows and table.total else [])]:
        cells: list[Any] = []
        for column, cell in zip(table.columns, row, strict=True):
            cells += cell if isinstance(cell, Interval) else [cell] * (3 if column.has_intervals else 1)
        yield [_plain(cell) for cell in cells]


def _plain(cell: object) -> object:
    return round(cell, 4) if isinstance(cell, float) else str(cell) if isinstance(cell, Promise) else cell


WRITERS: dict[str, Callable[[Table], bytes]] = {"xlsx": write_xlsx, "csv": write_csv}
