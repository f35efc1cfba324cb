"""Lays revenue and coins out as charts and a table."""

from collections import Counter
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from collection.core.admin_charts import Chart, Series, bar_chart, show_count, show_day

from ..models import show_money
from ..revenue import DailyTotals

PERIODS = (30, 90, 365)


class Column(NamedTuple):
    title: str
    values: Counter[date]
    show: Callable[[int], str] = show_count

    @property
    def total(self) -> str:
        return self.show(self.values.total())


def lay_out(totals: DailyTotals) -> dict[str, Any]:
    titles = {True: _("Test payments"), False: _("Revenue")}
    revenue = [
        Column(titles[key.test], values, partial(show_money, currency=key.currency))
        for key, values in totals.revenue.items()
    ]
    coins = [Column(_("Coins issued"), totals.issued), Column(_("Coins spent"), totals.spent)]
    columns = [*revenue, *coins, Column(_("Coins taken back"), totals.taken_back)]
    busy = [day for day in reversed(totals.days) if any(column.values[day] for column in columns)]
    labels = [show_day(day) for day in totals.days]

    def chart(group: list[Column]) -> Chart:
        series = [Series(f"{each.title}: {each.total}", [each.values[day] for day in totals.days]) for each in group]
        return bar_chart(labels, series, group[0].show)

    return {
        "has_revenue": bool(revenue),
        "charts": [*(chart([each]) for each in revenue), chart(coins)],
        "columns": columns,
        "rows": [(day, [column.show(column.values[day]) for column in columns]) for day in busy],
    }
