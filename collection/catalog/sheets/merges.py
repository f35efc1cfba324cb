"""Merged cells. A workbook keeps their value in the first one only."""

from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

Line = tuple[int, list[str]]  # a row's number, and its cells
Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first and last cells, from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def spread_merges(lines: Iterable[Line], merges: Iterable[Merge]) -> Iterator[Line]:
    """Copy each merged cell's value into the cells that it covers: text downwards, a number in both directions.

    Text merged sideways is a title, and an empty line under a merge is only a taller row.
    """
    ends = dict(merges)
    running: dict[int, tuple[str, int]] = {}  # by place: the text, and its last row
    for number, cells in lines:
        for place, text in enumerate(cells if ends else ()):
            if text and (end := ends.get((number - 1, place))):
                last_place = min(end[1], len(cells)) if text.isdecimal() else place
                running |= dict.fromkeys(range(place, last_place + 1), (text, end[0] + 1))
            elif not text and place in running and number <= running[place][1]:
                cells[place] = running[place][0]
        yield number, cells


def ods_merges(content_xml: bytes, title: str) -> Iterator[Merge]:
    """The merged cells of a sheet in an ODS file. calamine reports them only for Excel's formats."""

    def count(element: ElementTree.Element, name: str) -> int:
        return int(element.get(f"{_TABLE}number-{name}", 1))

    if b"-spanned" not in content_xml:
        return
    tables = ElementTree.fromstring(content_xml).iter(f"{_TABLE}table")
    row = 0
    for line in next(table for table in tables if table.get(f"{_TABLE}name") == title).iter(f"{_TABLE}table-row"):
        place = 0
        for cell in line:
            height, width = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if height * width > 1:
                yield (row, place), (row + height - 1, place + width - 1)
            place += count(cell, "columns-repeated")
        row += count(line, "rows-repeated")
