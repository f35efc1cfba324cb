"""Merged cells. A workbook keeps their value in the first one only, and openpyxl's streaming reader ignores them."""

import re
from collections.abc import Iterable, Iterator

from openpyxl.utils import get_column_letter

_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}):([A-Z]{1,3})(\d{1,7})["']""")

Line = tuple[int, list[str]]  # a row's number, and its cells


def spread_merges(lines: Iterable[Line], sheet_xml: bytes) -> Iterator[Line]:
    """Copy each merged cell's value into the cells that it covers: text downwards, a number in both directions.

    Text merged sideways is a title, and an empty line under a merge is only a taller row.
    """
    ends = {first.decode(): (letter.decode(), int(row)) for first, letter, row in _MERGE.findall(sheet_xml)}
    running: dict[int, tuple[str, int]] = {}  # by place: the text, and its last row
    for number, cells in lines:
        sideways: tuple[str, int] | None = None
        last_letter = ""
        for place, text in enumerate(cells if ends else ()):
            letter = get_column_letter(place + 1)
            if text and (end := ends.get(f"{letter}{number}")):
                last_letter, running[place] = end[0], (text, end[1])
                sideways = running[place] if text.isdecimal() else None
            elif sideways:
                running[place] = sideways
            if letter == last_letter:
                sideways = None
            if not text and place in running and number <= running[place][1]:
                cells[place] = running[place][0]
        yield number, cells
