"""A file's cells as text, within the limits."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice, pairwise, zip_longest
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from ..refusals import CatalogRefusal
from ..uploads import MAX_FILE_BYTES
from .columns import columns_of, header_score, is_vague
from .encodings import decode
from .merges import Line
from .workbooks import is_workbook, read_worksheets

MAX_ROWS = 5000
MAX_COLUMNS = 200
# The header is looked for in this many filled rows.
HEADER_DEPTH = 30

_SEPARATORS = ",;\t|"


class Row(NamedTuple):
    number: int  # as a spreadsheet program shows it
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Grid(NamedTuple):
    header: Row
    rows: list[Row]  # the filled ones below the header
    packed: bool = False  # each line was in one cell
    code_page: str = ""  # as guessed, for a text file that is not in Unicode


def read_grid(file: IO[bytes]) -> Grid:
    """The kind of file is detected from its content, since its extension may be wrong."""
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise CatalogRefusal(_("The file is over the limit of 5 MB."))
    grid = _read_workbook(content) if is_workbook(content) else _read_text(content)
    if grid is None:
        raise CatalogRefusal(
            _(
                "No header was found. A row near the top must name the columns: code or name, and some of "
                "race, tier, top, right, bottom, left. An export shows how."
            )
        )
    if not grid.rows:
        raise CatalogRefusal(_("The file has a header but no cards."))
    return grid


def _grid_of(lines: Iterable[Line], *, packed: bool = False) -> Grid | None:
    filled = (Row(number, cells) for number, cells in lines if "".join(cells).strip())
    top = list(islice(filled, HEADER_DEPTH))
    header = max([*top, *_stacked_headers(top)], key=lambda row: header_score(row.cells), default=None)
    if header is None or not header_score(header.cells):
        if not packed and any(header_score(row.cells[0].split(",")) for row in top):
            return _grid_of(_unpacked(chain(top, filled)), packed=True)
        return None
    rows = [row for row in top if row.number > header.number] + list(islice(filled, MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise CatalogRefusal(_("The file is over the limit of 5,000 rows."))
    if any(header.cells[MAX_COLUMNS:]):
        raise CatalogRefusal(_("The file is over the limit of 200 columns."))
    return Grid(header, rows, packed)


def _unpacked(rows: Iterable[Row]) -> Iterator[Line]:
    """An Excel that expects semicolons opens a comma-separated file with each line in one cell, and saves it so."""
    for number, cells in rows:
        line = " ".join(";".join(cells).rstrip(";").splitlines())
        yield number, next(csv.reader([line[: csv.field_size_limit()]]))


def _stacked_headers(top: list[Row]) -> Iterator[Row]:
    """Headers of two rows, as when “Values” stands over the four sides."""
    for upper, lower in pairwise(top):
        if sum(map(bool, columns_of(lower.cells[:MAX_COLUMNS]))) > 1:
            stacked = zip_longest(upper.cells, lower.cells, fillvalue="")
            yield Row(lower.number, [below if below.strip() else above for above, below in stacked])


def _read_text(content: bytes) -> Grid | None:
    text, code_page = decode(content)
    grid = _read_separated(text.replace("\0", "").rstrip("\x1a"))
    return grid._replace(code_page=code_page) if grid else None


def _read_separated(text: str) -> Grid | None:
    top = list(islice(filter(str.strip, text[: 64 * 1024].splitlines()), 10 * HEADER_DEPTH))

    def fit(separator: str) -> int:
        pairs = pairwise(["", *top])  # a header may take two rows
        return max((header_score(separator.join(pair).split(separator)) for pair in pairs), default=0)

    separator = max(_SEPARATORS, key=fit)
    grid = _grid_of(_split(text, separator))
    if separator == "," and grid and _is_packed(grid):
        return _grid_of(_split(text, ";", trim=False))
    return grid


def _is_packed(grid: Grid) -> bool:
    """Whether each line was one cell when the file was saved with semicolons."""
    commas = len(grid.header.cells) - 1
    quoted_whole = (len(row.cells) == 1 and row.cells[0].count(",") >= commas for row in grid.rows)
    return grid.header.cells[-1].endswith(";") or any(quoted_whole)


def _split(text: str, separator: str, *, trim: bool = True) -> Iterator[Line]:
    # A last line is added as a marker. If it ends up inside a cell, a quotation mark was never closed.
    lines = StringIO(text + "\n\0", newline="")
    number = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=trim):
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                break
            number += 1
            yield number, cells
    except csv.Error:
        pass
    message = _("Row %(row)d: a quotation mark is never closed, or a cell is far too long.")
    raise CatalogRefusal(message % {"row": number + 1})


def _read_workbook(content: bytes) -> Grid | None:
    grids = {title: grid for title, lines in read_worksheets(content, MAX_COLUMNS + 1) if (grid := _grid_of(lines))}
    # Beside a proper table, a cell that lists columns is only a note about it, and so is a table of “Name” and “Level”.
    grids = {title: grid for title, grid in grids.items() if not grid.packed} or grids
    grids = {title: grid for title, grid in grids.items() if not is_vague(grid.header.cells)} or grids
    if len(grids) > 1:
        message = _("Several sheets hold cards: %(sheets)s. Put the cards on one, and hide or delete the others.")
        raise CatalogRefusal(message % {"sheets": ", ".join(title[:40] for title in grids)})
    return next(iter(grids.values()), None)
