"""A table of figures, which the page shows and a spreadsheet takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django_stubs_ext import StrOrPromise

from collection.core.admin_charts import Chart, Series, bar_chart, show_count, show_day
from matches.admin.charts import percent

Z = NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    """A share with its 95% confidence interval."""

    share: float
    low: float
    high: float


# A float is a share of 1, and a Decimal is any other fraction, such as money. None is a figure that is not known.
Cell = StrOrPromise | date | int | Decimal | float | Interval | None


class Column(NamedTuple):
    title: StrOrPromise
    definition: StrOrPromise = ""
    has_intervals: bool = False


@dataclass
class Table:
    title: StrOrPromise
    columns: list[Column]
    rows: list[list[Cell]]
    total: list[Cell] | None = None
    charts: list[Chart] = field(default_factory=list)
    note: StrOrPromise = ""
    folded: bool = False  # on the page its rows are hidden at first
    with_meters: bool = False  # the last column's shares are drawn as bars too

    @property
    def shown_rows(self) -> list[tuple[str, list[str], Cell]]:
        """Each row's heading, figures and meter."""
        return [(show(row[0]), list(map(show, row[1:])), row[-1] if self.with_meters else None) for row in self.rows]

    @property
    def shown_total(self) -> list[str]:
        return list(map(show, (self.total or [])[1:]))


def show(cell: Cell) -> str:
    match cell:
        case None:
            return "—"
        case Interval(value, low, high):
            return f"{percent(value)}% ({percent(low)}–{percent(high)})"
        case float():
            return f"{percent(cell)}%"
        case int() | Decimal():
            return number_format(cell, force_grouping=True)
        case date():
            return cell.isoformat()
    return str(cell)


def share(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def interval(part: float, whole: int) -> Interval | None:
    """Wilson's, as in the balance report, which is still valid when all results are the same."""
    if not whole:
        return None
    rate, prior = part / whole, Z**2 / whole
    centre, margin = rate + prior / 2, sqrt(prior * rate * (1 - rate) + prior**2 / 4)
    return Interval(rate, max(centre - margin, 0) / (1 + prior), min((centre + margin) / (1 + prior), 1.0))


def average(total: float, count: int) -> Decimal | None:
    return round(Decimal(total) / count, 1) if count else None


def over_time(title: StrOrPromise, columns: list[Column], rows: Sequence[Sequence[Any]], **options: Any) -> Table:
    """A table whose rows are a date and its figures, given oldest first. It has no rows if all figures are nothing."""
    newest_first = [list(row) for row in reversed(rows)] if any(any(row[1:]) for row in rows) else []
    return Table(title, columns, newest_first, folded=True, **options)


def chart_of(
    columns: Sequence[Column],
    rows: Sequence[Sequence[Any]],
    show_value: Callable[[int], str] = show_count,
    *,
    stacked: bool = False,
    label: Callable[[date], str] = show_day,
) -> Chart:
    """The same rows as a chart. A column that has nothing is left out, and the others keep their colours."""
    series = [Series(each.title, [row[1 + at] for row in rows], at) for at, each in enumerate(columns[1:])]
    labels = [label(row[0]) for row in rows]
    return bar_chart(labels, [each for each in series if any(each.values)], show_value, stacked=stacked)


def column_sums(title: StrOrPromise, rows: Sequence[Sequence[Any]]) -> list[Cell]:
    return [title, *map(sum, zip(*(row[1:] for row in rows), strict=True))]
