"""Lays revenue out as bar charts. The admin allows no inline styles or scripts, so the page draws plain SVG."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _

from ..models import show_money
from ..revenue import DailyTotals

PERIODS = (30, 90, 365)

# The plot's edges, within the viewBox of revenue.html.
LEFT, RIGHT, TOP, BOTTOM = 110, 950, 12, 172
DATES_SHOWN = 6


class Series(NamedTuple):
    kind: str  # a class of payments.css
    title: str
    values: Counter[date]
    show: Callable[[int], str]

    @property
    def total(self) -> str:
        return self.show(self.values.total())


def lay_out(totals: DailyTotals) -> dict[str, Any]:
    titles = {True: _("Test payments"), False: _("Revenue")}
    revenue = [
        Series("revenue", titles[key.test], values, partial(show_money, currency=key.currency))
        for key, values in totals.revenue.items()
    ]
    coins = partial(number_format, force_grouping=True)
    issued = Series("issued", _("Coins issued"), totals.issued, coins)
    spent = Series("spent", _("Coins spent"), totals.spent, coins)
    columns = [*revenue, issued, spent, Series("", _("Coins taken back"), totals.taken_back, coins)]
    busy = [day for day in reversed(totals.days) if any(column.values[day] for column in columns)]
    return {
        "has_revenue": bool(revenue),
        "charts": [_chart(totals.days, group) for group in [*([each] for each in revenue), [issued, spent]]],
        "columns": columns,
        "rows": [(day, [column.show(column.values[day]) for column in columns]) for day in busy],
    }


def _round_up(value: int) -> int:
    """Round up to a number whose half is round too, for the labels of an axis."""
    unit: int = 10 ** max(len(str(value)) - 1, 1) // 5
    return -(-value // unit) * unit


def _chart(days: list[date], group: list[Series]) -> dict[str, Any]:
    values = [0, *(value for series in group for value in series.values.values())]
    low, high = -_round_up(-min(values)), _round_up(max(*values, 1))
    slot = (RIGHT - LEFT) / len(days)
    width = 0.8 * slot / len(group)

    def y(value: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low)

    bars = [
        {
            "kind": series.kind,
            "x": LEFT + slot * (number + 0.1) + width * place,
            "y": y(max(value, 0)),
            "width": width,
            "height": abs(y(value) - y(0)),
            "title": f"{date_format(day)}. {series.title}: {series.show(value)}",
        }
        for place, series in enumerate(group)
        for number, day in enumerate(days)
        if (value := series.values[day])
    ]
    levels: dict[int, float] = {}
    for level in (0, high, low, high // 2):
        if all(abs(y(level) - taken) > 14 for taken in levels.values()):  # or their labels would overlap
            levels[level] = y(level)
    dated = range(len(days) - 1, -1, -(len(days) // DATES_SHOWN))
    return {
        "series": group,
        "bars": bars,
        "left": LEFT,
        "right": RIGHT,
        "levels": [{"y": at, "label": group[0].show(level)} for level, at in levels.items()],
        "dates": [{"x": LEFT + slot * (number + 0.5), "day": days[number]} for number in dated],
    }
