"""Bar charts for `admin/bar_chart.html`. The admin allows no inline styles or scripts, so they are plain SVG.

Distances across are percentages and heights are pixels, so a chart fits any width and its text keeps its size.
"""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format, number_format
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

TOP, BOTTOM = 8, 148
LINE_HEIGHT = 14
MAX_LABELS = 5
MIN_SLOTS = 4  # so that one day's bar does not fill the chart
COLOURS = 10  # as many as charts.css has


def show_count(value: int) -> str:
    return number_format(value, force_grouping=True)


def show_day(day: date) -> str:
    return date_format(day, pgettext("date format for a chart's axis", "j M"))


class Series(NamedTuple):
    title: StrOrPromise
    values: Sequence[int]  # one for each label
    colour: int | None = None  # by default, its place in the chart


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    title: str


class Chart(NamedTuple):
    series: list[tuple[StrOrPromise, int, list[Bar]]]  # each with its title and colour
    levels: list[tuple[float, str]]
    labels: list[tuple[float, str]]


def bar_chart(
    labels: Sequence[str], series: Sequence[Series], show: Callable[[int], str] = show_count, *, stacked: bool = False
) -> Chart:
    """The bars of one label stand side by side, or on one another if `stacked`. Negative ones hang below the axis."""
    spans = _spans(series, stacked)
    ends = [0, *(end for row in spans for span in row for end in span)]
    low, high = -_round_up(-min(ends)), _round_up(max(*ends, 1))
    slot = 100 / max(len(labels), MIN_SLOTS)
    width = 0.8 * slot / (1 if stacked else max(len(series), 1))

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low), 2)

    drawn = []
    for place, (each, row) in enumerate(zip(series, spans, strict=True)):
        left, title = 0.1 * slot + (0 if stacked else width * place), str(each.title)
        bars = [
            Bar(
                x=round(left + slot * number, 3),
                y=y(top),
                width=round(width, 3),
                height=round(y(bottom) - y(top), 2),
                title=f"{labels[number]}: {title}, {show(value)}",
            )
            for number, (value, (bottom, top)) in enumerate(zip(each.values, row, strict=True))
            if value
        ]
        drawn.append((each.title, (place if each.colour is None else each.colour) % COLOURS, bars))

    levels: list[tuple[float, str]] = []
    for level in (0, high, low, high // 2):
        if all(abs(y(level) - taken) > LINE_HEIGHT for taken, _label in levels):
            levels.append((y(level), show(level)))
    every = -(-max(len(labels), MIN_SLOTS) // MAX_LABELS)
    labelled = range(len(labels) - 1, -1, -every)
    return Chart(drawn, levels, [(round(slot * (number + 0.5), 3), labels[number]) for number in labelled])


def _spans(series: Sequence[Series], stacked: bool) -> list[list[tuple[int, int]]]:
    """The lower and the upper end of each bar."""
    spans = []
    reached: dict[tuple[int, bool], int] = {}
    for each in series:
        row = []
        for number, value in enumerate(each.values):
            base = reached.get((number, value > 0), 0) if stacked else 0
            reached[number, value > 0] = base + value
            row.append((min(base, base + value), max(base, base + value)))
        spans.append(row)
    return spans


def _round_up(value: int) -> int:
    """Round up to a number whose half is round too, for the labels of an axis."""
    unit: int = 10 ** max(len(str(value)) - 1, 1) // 5
    return -(-value // unit) * unit
