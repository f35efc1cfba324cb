from django.utils.translation import get_language
from django.utils.translation import gettext as _

from collection.catalog.models import CardSet

from ..models import Counts
from . import tables
from .tables import Cell, Column, Table, chart_of, column_sums
from .totals import Topic, Totals


def _ways() -> dict[str, Column]:
    return {
        "regular": Column(_("At the regular price"), _("Boosters bought with no sale on.")),
        "discounted": Column(_("At a discount"), _("Boosters bought during a sale, for less than the regular price.")),
        "given": Column(_("Given"), _("Boosters that came with a gift, on the day that it was claimed.")),
    }


def _of_all_sets(counts: Counts, name: str) -> int:
    return sum(count for (_set, counted), count in counts.items() if counted == name)


def over_time(totals: Totals) -> Table:
    ways = _ways()
    columns = [totals.step_column, *ways.values()]
    steps = totals.by_step(Topic.BOOSTERS).items()
    rows = [[first, *(_of_all_sets(counts, way) for way in ways)] for first, counts in steps]
    return tables.over_time(_("Boosters"), columns, rows, charts=[chart_of(columns, rows, stacked=True)])


def by_set(totals: Totals) -> Table:
    figures = _ways() | {
        "coins": Column(_("Coins spent"), _("What players paid for these boosters.")),
        "discounts": Column(_("Discounts"), _("How many more coins they would have paid at the regular price.")),
    }
    counts = totals.summed(Topic.BOOSTERS)
    rows: list[list[Cell]] = [
        [card_set.name(get_language()), *found]
        for card_set in CardSet.objects.all()
        if any(found := [counts[card_set.code, figure] for figure in figures])
    ]
    return Table(_("Boosters by set"), [Column(_("Set")), *figures.values()], rows, column_sums(_("In all"), rows))
