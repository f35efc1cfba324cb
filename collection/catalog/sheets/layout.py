"""Which of a file's columns holds which field of a card."""

import re
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from ..card import SIDES
from ..text import fold, tidy
from .cells import four_values
from .columns import VAGUE_HEADINGS, columns_of, meaning, sides_in
from .grids import Grid


class Layout(NamedTuple):
    headings: list[str]
    places: dict[str, int]  # by column
    rivals: list[tuple[str, str]]  # a column, and a second heading with as good a claim to it
    sides: tuple[str, ...]  # their order, if the four values share a cell

    @property
    def ignored(self) -> list[str]:
        used = set(self.places.values())
        return [heading for place, heading in enumerate(self.headings) if heading and place not in used]


def match_columns(grid: Grid, codes: Container[str], needed: Container[str]) -> Layout:
    """Match columns to fields. A vague heading, such as “Type”, is judged by its cells and loses to a precise one."""
    headings = [tidy(cell)[:100] for cell in grid.header.cells]  # cut short, since messages repeat them
    claims: dict[str, dict[int, int]] = defaultdict(dict)  # by column and place, the stronger the higher
    for place, column in enumerate(columns_of(headings)):
        strength = 2 if meaning("column", headings[place]) else 1  # “Top” wins over “N” and “Top rank”
        if column in VAGUE_HEADINGS:
            cells = [cell for row in grid.rows if (cell := tidy(row.cell(place)))]
            column, strength = _judge(column, headings[place], cells, codes)
        # A vague column whose cells do not fit is ignored, unless the import needs that field.
        if column and (strength or column in needed):
            claims[column][place] = strength
    if claims.keys() & SIDES:
        claims.pop("values", None)
    places, rivals = {}, []
    for column, strengths in claims.items():
        places[column], *others = (place for place in strengths if strengths[place] == max(strengths.values()))
        rivals += [(column, headings[place]) for place in others if strengths[place]]
    sides: tuple[str, ...] = ()
    if (shared := places.pop("values", None)) is not None:
        sides = sides_in(headings[shared]) or SIDES
        places |= dict.fromkeys(sides, shared)
    return Layout(headings, places, rivals, sides)


def _judge(kind: str, heading: str, cells: list[str], codes: Container[str]) -> tuple[str | None, int]:
    if kind == "values":
        return kind, any(map(four_values, cells))
    if kind in ("element", "rarity"):
        # Some games call a card's race its type, and others its tier.
        columns = ("race", "tier") if kind == "element" else ("tier", "race")
        fitting = (column for column in columns if any(meaning(column, cell) for cell in cells))
        return (column, 1) if (column := next(fitting, None)) else (columns[0], 0)
    if kind in ("id", "name") and 2 * sum(cell in codes for cell in cells) > len(cells):
        return "code", 1
    if kind == "id" or (kind == "name" and cells and all(map(str.isdecimal, cells))):
        return None, 0
    return kind + ("_ru" if re.search("[а-яё]", fold(heading + "".join(cells))) else "_en"), 1
