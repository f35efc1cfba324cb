"""The visible sheets of an XLSX, XLS or ODS file, as lines of text."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.translation import gettext as _
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..refusals import CatalogRefusal
from .merges import Line, ods_merges, spread_merges

MAX_UNPACKED_BYTES = 50 * 1024 * 1024
MAX_SHEETS = 50
MAX_FORMATS = 100_000
MAX_CELL_LENGTH = 32_767  # as in Excel

_ZIP, _XLS = b"PK\3\4", b"\xd0\xcf\x11\xe0"
# XML may spend ten bytes on a character.
_LONG_TEXT = re.compile(rb"<[^<]{%d}" % (10 * MAX_CELL_LENGTH))
# What marks a cell as an error in XLSX and in ODS, and what makes it text.
_ERROR_MARKS = {
    re.compile(rb'(<(?:\w+:)?c [^<>]{0,100}\bt=)"e"'): rb'\1"str"',
    re.compile(rb' office:string-value="" calcext:value-type="error"'): b"",
}


def unreadable() -> CatalogRefusal:
    return CatalogRefusal(
        _(
            "This is not a spreadsheet that can be read. It may be damaged, or have a password. "
            "Save it again as XLSX, or as CSV in UTF-8."
        )
    )


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def read_worksheets(content: bytes, columns: int) -> Iterator[tuple[str, Iterator[Line]]]:
    """Each sheet's title, and the first columns of its filled lines."""
    try:
        parts = _unpack(content) if content.startswith(_ZIP) else {}
        book = CalamineWorkbook.from_filelike(BytesIO(_with_errors_as_text(parts) or content))
        if len(book.sheet_names) > MAX_SHEETS:
            raise CatalogRefusal(_("The file is over the limit of 50 sheets. Copy the cards into a new workbook."))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                merges = sheet.merged_cell_ranges or list(ods_merges(parts.get("content.xml", b""), about.name))
                yield about.name, spread_merges(_filled_lines(sheet, columns), merges)
    except (CatalogRefusal, MemoryError):
        raise
    except Exception as error:  # zipfile alone has a dozen errors for a damaged file
        if str(error).startswith("Cell limit exceeded"):  # calamine has no class for this one
            raise MemoryError from None
        raise unreadable() from None


def _unpack(content: bytes) -> dict[str, bytes]:
    """The files in a workbook's archive, unless they would be costly to parse."""
    archive = ZipFile(BytesIO(content))
    # zipfile never unpacks more than a member declares, so the declared sizes can be believed.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise CatalogRefusal(_("The file is over the limit of 50 MB unpacked."))
    parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels", "mimetype"))}
    if parts.get("xl/styles.xml", b"").count(b"<xf") > MAX_FORMATS:
        raise CatalogRefusal(_("The file is over the limit of 100,000 cell formats. Save it as CSV."))
    # calamine copies a shared text into every cell that uses it.
    if _LONG_TEXT.search(parts.get("xl/sharedStrings.xml", b"")):
        raise CatalogRefusal(_("A cell is over the limit of 32,767 characters."))
    return parts


def _with_errors_as_text(parts: dict[str, bytes]) -> bytes | None:
    """The workbook packed again, if it has cells like `#REF!`. calamine takes them for empty, which clears a text."""
    if not any(mark.search(part) for part in parts.values() for mark in _ERROR_MARKS):
        return None
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            for mark, as_text in _ERROR_MARKS.items():
                part = mark.sub(as_text, part)
            archive.writestr(name, part)
    return content.getvalue()


def _filled_lines(sheet: CalamineSheet, columns: int) -> Iterator[Line]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # calamine leaves out the empty columns on the left, but not the rows above
    for number, line in enumerate(sheet.iter_rows(), 1):
        if line.count("") < len(line):
            yield number, [_text_of(value, number) for value in [*margin, *line][:columns]]


def _text_of(value: object, row: int) -> str:
    text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
    if len(text) > MAX_CELL_LENGTH:
        raise CatalogRefusal(_("Row %(row)d: a cell is over the limit of 32,767 characters.") % {"row": row})
    return text
