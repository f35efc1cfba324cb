from collections import Counter
from collections.abc import Callable
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from ..counting.activity import RETURN_DAYS
from ..counting.days import ONE_DAY, month_of, week_of
from .tables import Cell, Column, Table, chart_of, over_time, share
from .totals import Topic, Totals


def by_day(totals: Totals) -> Table:
    columns = [
        Column(_("Day")),
        Column(
            _("Active"),
            _("Players who arrived, made a move, bought a booster, redeemed a code, claimed a gift or began to pay."),
        ),
        Column(pgettext("players", "New"), _("Accounts made, guests included. A guest who signs up is not new again.")),
    ]
    counts = {day: totals.on(Topic.PLAYERS, day) for day in totals.days}
    figures = ["active", "new"]
    if any(each["new_from_operator",] for each in counts.values()):
        figures.append("new_from_operator")
        columns.append(Column(_("New through servers"), _("Those of the new whom the operator's servers signed in.")))
    rows = [(day, *(each[figure,] for figure in figures)) for day, each in counts.items()]
    stacked = [(day, each["active",] - each["new",], each["new",]) for day, each in counts.items()]
    chart = chart_of([columns[0], Column(_("Active, arrived earlier")), columns[2]], stacked, stacked=True)
    note = _("Opening the game and doing nothing leaves no record, and does not count.")
    return over_time(_("Active and new players by day"), columns, rows, charts=[chart], note=note)


def by_week(totals: Totals) -> Table:
    definition = _("Different players who were active from Monday to Sunday. This week is counted so far.")
    columns = [Column(_("Week from")), Column(_("Active in the week"), definition)]
    rows = _distinct(totals, week_of, "first_in_week")
    return over_time(_("Active players by week"), columns, rows, charts=[chart_of(columns, rows)])


def by_month(totals: Totals) -> Table:
    definition = _("Different players who were active in the calendar month. This month is counted so far.")
    columns = [Column(_("Month from")), Column(_("Active in the month"), definition)]
    rows = _distinct(totals, month_of, "first_in_month")
    chart = chart_of(columns, rows, label=lambda month: date_format(month, "m.Y"))
    return over_time(_("Active players by month"), columns, rows, charts=[chart])


def _distinct(totals: Totals, start_of: Callable[[date], date], key: str) -> list[tuple[date, int]]:
    """For each whole week or month that the period touches."""
    active: Counter[date] = Counter()
    for day, counts in totals.by_day(Topic.PLAYERS).items():
        active[start_of(day)] += counts[key,]
    return [(start, active[start]) for start in dict.fromkeys(map(start_of, totals.days))]


def retention(totals: Totals) -> Table:
    columns = [totals.step_column, Column(_("Arrived"), _("The cohort: players who were new on that day or week."))]
    for days in RETURN_DAYS:
        title = ngettext("After %(days)d day", "After %(days)d days", days)
        definition = ngettext(
            "The share who were active exactly %(days)d day after they arrived.",
            "The share who were active exactly %(days)d days after they arrived.",
            days,
        )
        columns.append(Column(title % {"days": days}, definition % {"days": days}))

    def figures(cohort: list[date]) -> list[Cell]:
        return [totals.summed(Topic.PLAYERS, cohort)["new",], *(returned(totals, cohort, days) for days in RETURN_DAYS)]

    rows = [[first, *figures(cohort)] for first, cohort in totals.steps.items()]
    percents = [[row[0], *(round(100 * rate) if isinstance(rate, float) else 0 for rate in row[2:])] for row in rows]
    chart = chart_of([columns[0], *columns[2:]], percents, "{}%".format)
    total = [_("In all"), *figures(totals.days)]
    note = _("A share is shown once its day is over, so choose 90 days to see the thirtieth.")
    charts = [chart] if chart.series else []
    return over_time(_("Retention by cohort"), columns, rows, total=total, charts=charts, note=note)


def returned(totals: Totals, cohort: list[date], days: int) -> float | None:
    """Only those whose day to return is over and has been counted are in the share."""
    counted = totals.by_day(Topic.PLAYERS)
    later = {day: then for day in cohort if (then := day + days * ONE_DAY) < totals.today and then in counted}
    came_back = totals.summed(Topic.PLAYERS, later.values())["returned", days]
    return share(came_back, totals.summed(Topic.PLAYERS, later)["new",])


def funnel(totals: Totals) -> Table:
    steps = {
        "arrived": _("Arrived"),
        "played": _("Began a match, of any kind"),
        "opened": _("Opened a booster"),
        "signed_up": _("Signed up with a name"),
        "paid": _("Paid, even if refunded later"),
        "completed": _("Opened every booster of a set"),
    }
    columns = [
        Column(_("Step")),
        Column(_("Players"), _("Those who arrived in the period and have taken this step by now, in whatever order.")),
        Column(_("Share"), _("Of all who arrived in the period.")),
    ]
    counts = totals.summed(Topic.FUNNEL)
    rows: list[list[Cell]] = [
        [title, counts[step,], share(counts[step,], counts["arrived",])] for step, title in steps.items() if counts
    ]
    return Table(_("From arrival to a complete set"), columns, rows, with_meters=True)
