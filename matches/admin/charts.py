"""Estimates with their intervals, laid out for drawing: one row each, the draft above the live release."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import number_format

from ..solver.messages import Estimate

# In the units of the picture's viewBox.
LEFT, RIGHT, WIDTH = 290, 600, 840
TOP, ROW = 26, 26
MAX_TICKS = 7
STEPS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


class Row(NamedTuple):
    label: str
    draft: Estimate | None
    live: Estimate | None


class Mark(NamedTuple):
    kind: str  # draft or live
    y: int
    low: int
    mean: int
    high: int
    figure: str


class Line(NamedTuple):
    label: str
    y: int
    marks: list[Mark]


class Chart(NamedTuple):
    title: str
    note: str
    lines: list[Line]
    ticks: list[tuple[int, str]]
    even: int  # where a fair result would lie
    height: int
    left: int = LEFT
    right: int = RIGHT
    width: int = WIDTH


def percent(share: float, *, signed: bool = False) -> str:
    value = round(100 * share, 1)
    return ("−" if value < 0 else "+" if signed and value else "") + number_format(abs(value), decimal_pos=1)


def figure(estimate: Estimate, *, signed: bool = False) -> str:
    return f"{percent(estimate['mean'], signed=signed)} ± {percent((estimate['high'] - estimate['low']) / 2)}"


def chart(title: str, note: str, rows: Sequence[Row], even: float) -> Chart:
    estimates = [estimate for row in rows for estimate in (row.draft, row.live) if estimate]
    least = min([even - 0.02, *(estimate["low"] for estimate in estimates)])
    most = max([even + 0.02, *(estimate["high"] for estimate in estimates)])
    step = next((step for step in STEPS if (most - least) / step <= MAX_TICKS - 2), STEPS[-1])
    first, last = math.floor(least / step), math.ceil(most / step)

    def x(share: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (share / step - first) / (last - first))

    def line(row: Row, y: int) -> Line:
        marks = [
            Mark(kind, y + lift, x(seen["low"]), x(seen["mean"]), x(seen["high"]), figure(seen, signed=not even))
            for kind, lift, seen in (("draft", -4, row.draft), ("live", 4, row.live))
            if seen
        ]
        return Line(row.label, y, marks)

    return Chart(
        title,
        note,
        [line(row, TOP + ROW * number + ROW // 2) for number, row in enumerate(rows)],
        [(x(tick * step), percent(tick * step, signed=not even)) for tick in range(first, last + 1)],
        x(even),
        TOP + ROW * len(rows),
    )
