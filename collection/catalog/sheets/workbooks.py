"""A workbook's visible sheets as lines of text."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from io import BytesIO

import openpyxl
from django.utils.translation import gettext as _

from ..refusals import CatalogRefusal
from .merges import Line, spread_merges

MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_SHEETS = 50
MAX_FORMATS = 100_000
MAX_CELL_LENGTH = 32_767  # as in Excel

_LAST_EXCEL_ROW = 1_048_576


def read_worksheets(content: bytes, columns: int) -> Iterator[tuple[str, Iterator[Line]]]:
    """Each sheet's title, and the first columns of its filled lines."""
    archive = zipfile.ZipFile(BytesIO(content))
    _check_size(archive)
    with closing(openpyxl.load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                # Bounds of our own: the size that a sheet declares is often wrong.
                lines = sheet.iter_rows(1, _LAST_EXCEL_ROW, 1, columns, values_only=True)
                sheet_xml = archive.read(sheet._worksheet_path)  # type: ignore[attr-defined]
                yield sheet.title, spread_merges(_filled(lines), sheet_xml)


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse before openpyxl builds an object for every sheet and every format."""
    # zipfile never unpacks more than a member declares, so the declared sizes can be believed.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise CatalogRefusal(_("The file is over the limit of 50 MB unpacked."))
    if _count(archive, "xl/workbook.xml", b"sheet") > MAX_SHEETS:
        raise CatalogRefusal(_("The file is over the limit of 50 sheets. Copy the cards into a new workbook."))
    if _count(archive, "xl/styles.xml", b"xf") > MAX_FORMATS:
        raise CatalogRefusal(_("The file is over the limit of 100,000 cell formats. Save it as CSV."))


def _count(archive: zipfile.ZipFile, member: str, tag: bytes) -> int:
    xml = archive.read(member) if member in archive.namelist() else b""
    return sum(1 for _tag in re.finditer(rb"<(?:\w+:)?%b[\s/>]" % tag, xml))


def _filled(lines: Iterable[tuple[object, ...]]) -> Iterator[Line]:
    empty = None
    for number, line in enumerate(lines, 1):
        # openpyxl gives one and the same tuple for each row that the file leaves out, up to a million times.
        if line is empty:
            continue
        if line.count(None) == len(line):
            empty = line
        else:
            yield number, [_text_of(value, number) for value in line]


def _text_of(value: object, row: int) -> str:
    text = "" if value is None else str(value).replace("_x000D_", " ")
    if len(text) > MAX_CELL_LENGTH:
        raise CatalogRefusal(_("Row %(row)d: a cell is over the limit of 32,767 characters.") % {"row": row})
    return text
