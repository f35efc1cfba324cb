"""What is wrong with a spreadsheet. Each thing is said once, with all the rows that it is true of."""

from collections import defaultdict
from itertools import groupby
from string import ascii_uppercase

from django.utils.translation import gettext as _

from ..refusals import CatalogRefusal
from .layout import Layout

_LETTERS = [first + second for first in ("", *ascii_uppercase) for second in ascii_uppercase]


class Problems:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._rows: dict[tuple[int, str], set[int]] = defaultdict(set)  # by place and problem
        self._general: list[str] = []

    def note(self, number: int, column: str | None, problem: str) -> None:
        self._rows[self._layout.places.get(column or "", -1), problem].add(number)

    def note_general(self, problem: str) -> None:
        self._general.append(problem)

    def refuse_if_any(self) -> None:
        found = sorted((min(rows), place, problem, sorted(rows)) for (place, problem), rows in self._rows.items())
        located = [f"{self._where(rows, place)}: {problem}" for _first, place, problem, rows in found]
        if reasons := self._general + located:
            raise CatalogRefusal(*reasons)

    def _where(self, rows: list[int], place: int) -> str:
        where = _("Row %(row)d") % {"row": rows[0]} if len(rows) == 1 else _("Rows %(rows)s") % {"rows": _ranges(rows)}
        if place < 0:
            return where
        column = {"rows": where, "letter": _LETTERS[place], "heading": self._layout.headings[place]}
        return _("%(rows)s, column %(letter)s (%(heading)s)") % column


def _ranges(numbers: list[int]) -> str:
    """As in “2–40, 43”."""
    runs = ([number for _index, number in run] for _gap, run in groupby(enumerate(numbers), lambda n: n[1] - n[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
