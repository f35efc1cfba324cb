"""Which of a file's columns holds which field of a card."""

import re
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from ..text import fold, tidy
from .columns import is_vague, meaning
from .grids import Grid


class Layout(NamedTuple):
    places: dict[str, int]  # by column
    rivals: list[tuple[str, str]]  # a column, and a second heading with as good a claim to it
    ignored: list[str]


def heading_of(cell: str) -> str:
    """Cut short, since a message may repeat it for every row."""
    return tidy(cell)[:100]


def match_columns(grid: Grid, codes: Container[str], needed: Container[str]) -> Layout:
    """Match columns to fields. A vague heading, such as “Type”, is judged by its cells and loses to a precise one."""
    headings = list(map(heading_of, grid.header.cells))
    claims: dict[str, dict[int, int]] = defaultdict(dict)  # by column and place, the stronger the higher
    for place, heading in enumerate(headings):
        column, strength = meaning("column", heading), 2
        if column and is_vague(heading):
            cells = [cell for row in grid.rows if (cell := tidy(row.cell(place)))]
            column, strength = _judge(column, heading, cells, codes)
        # A vague column whose cells do not fit is ignored, unless the import needs that field.
        if column and (strength or column in needed):
            claims[column][place] = strength
    places, rivals = {}, []
    for column, strengths in claims.items():
        places[column], *others = (place for place in strengths if strengths[place] == max(strengths.values()))
        rivals += [(column, headings[place]) for place in others]
    used = set(places.values())
    return Layout(places, rivals, [heading for place, heading in enumerate(headings) if heading and place not in used])


def _judge(column: str, heading: str, cells: list[str], codes: Container[str]) -> tuple[str | None, int]:
    if column == "tier":
        return column, any(meaning("tier", cell) for cell in cells)
    if column == "name" and 2 * sum(cell in codes for cell in cells) > len(cells):
        return "code", 1
    if column == "name" and cells and all(map(str.isdecimal, cells)):
        return None, 0
    return column + ("_ru" if re.search("[а-яё]", fold(heading + "".join(cells))) else "_en"), 1
