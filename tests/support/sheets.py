"""Making spreadsheets, and reading them in this process with no database."""

from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from collection.catalog.draft import Draft
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.sheets.reading import read_sheet
from collection.catalog.shipped import shipped_cards
from tests.support.curating import as_csv

FILES = Path(__file__).parents[1] / "collection/catalog/files"
SHIPPED = shipped_cards()
HEADER = ["code", "name_ru", "race", "tier", "top"]
ROWS = [["nun", "Игуменья, старшая", "humans", "starter", 3], ["zombie", "Упырь", "undead", "starter", 7]]
CLEAN = as_csv([HEADER, *ROWS])


def read(content, cards=SHIPPED, frozen=False, **options):
    return read_sheet(BytesIO(content), Draft(cards, cards, 1, frozen), **options)


def problems(content, **options):
    with pytest.raises(CatalogRefusal) as refusal:
        read(content, **options)
    return refusal.value.reasons


def as_xlsx(*sheets, merged=()):
    book, content = openpyxl.Workbook(), BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for block in merged:
            sheet.merge_cells(block)
    book.save(content)
    return content.getvalue()
