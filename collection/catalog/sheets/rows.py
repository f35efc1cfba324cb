"""A spreadsheet's rows as the fields of cards."""

import re
from collections.abc import Container
from typing import Any

from django.utils.translation import gettext as _

from ..text import fold, tidy
from .cells import BadCell, four_values, read_cell
from .columns import meaning
from .grids import Grid, Row
from .layout import Layout
from .problems import Problems

Fields = dict[str, Any]  # by column; a cell that cannot be read is None

_NOT_A_CARD = re.compile(
    r"(total|итого|всего)( cards| карт)?:?( \d+( cards| карты?)?)?|(level|уровень) \d+( cards)?:?|```"
)


def read_rows(
    grid: Grid, layout: Layout, known: Container[str], problems: Problems, *, replace: bool
) -> dict[int, Fields]:
    """The fields of each card, by the number of its row. `known` has the draft's codes and folded names."""
    rows = [row for row in grid.rows if _holds_a_card(row, layout, known)]
    return {row.number: _read_row(row, layout, problems, replace) for row in rows}


def _holds_a_card(row: Row, layout: Layout, known: Container[str]) -> bool:
    """False for a note outside the known columns, a repeated header, a group's heading, totals or dashes."""
    places = sorted(set(layout.places.values()))
    cells = [tidy(row.cell(place)) for place in places]
    words = [fold(cell) for cell in cells if cell and not re.fullmatch(r"[\d.,]+", cell)]
    if len(words) == 1 and words[0] not in known:
        heads_a_group = sum(map(bool, cells)) == 1 and (meaning("race", words[0]) or meaning("tier", words[0]))
        if heads_a_group or _NOT_A_CARD.fullmatch(words[0]):
            return False
    if all(re.fullmatch(":?[-–—]*:?", cell) for cell in cells):
        return False
    return cells != [layout.headings[place] for place in places]


def _read_row(row: Row, layout: Layout, problems: Problems, replace: bool) -> Fields:
    if "".join(row.cells[len(layout.headings) :]).strip():
        message = _("There are more cells than the header has. Put text that holds a separator in quotation marks.")
        problems.note(row.number, None, message)
    cells = {column: row.cell(place) for column, place in layout.places.items()}
    # In an update, an empty cell is more likely a slip than a wish to lose the Russian name.
    if replace and tidy(cells.get("name_en", "")) and not tidy(cells.get("name_ru", "-")):
        cells["name_ru"] = cells["name_en"]
    fields: Fields = dict.fromkeys(cells)
    for column, cell in cells.items():
        try:
            text = _part_of(cell, layout.sides.index(column)) if column in layout.sides else cell
            fields[column] = read_cell(column, text)
        except BadCell as problem:
            problems.note(row.number, column, str(problem))
    return fields


def _part_of(cell: str, index: int) -> str:
    if values := four_values(cell):
        return values[index]
    raise BadCell(_("The cell must hold four values, as in 4/2/8/3."))


def naming_column(fields: Fields) -> str:
    """The name that identifies a row without a code."""
    return "name_ru" if "name_ru" in fields else "name_en"
