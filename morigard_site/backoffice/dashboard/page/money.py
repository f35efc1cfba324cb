from functools import partial

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from boosters.payments.models import show_money
from boosters.payments.money import to_major
from collection.wallet.models import Reason

from ..counting.money import ERASED, OPERATOR
from ..models import Counts
from .tables import Cell, Column, Table, chart_of, column_sums, over_time
from .totals import Topic, Totals


def net_revenue(counts: Counts) -> dict[str, int]:
    """By currency, in its minor units."""
    signs = {"payments": 0, "received": 1, "returned": -1}
    net: dict[str, int] = {}
    for (_pack, currency, name), amount in sorted(counts.items()):
        net[currency] = net.get(currency, 0) + signs[name] * amount
    return dict(sorted(net.items()))


def revenue(totals: Totals) -> Table:
    whole = net_revenue(totals.summed(Topic.REVENUE))
    steps = {first: net_revenue(counts) for first, counts in totals.by_step(Topic.REVENUE).items()}
    columns, charts = [totals.step_column], []
    for currency in whole:
        columns.append(Column(currency))
        amounts = [(first, net.get(currency, 0)) for first, net in steps.items()]
        charts.append(chart_of([columns[0], columns[-1]], amounts, partial(show_money, currency=currency)))
    rows = [[first, *(to_major(net.get(each, 0), each) for each in whole)] for first, net in steps.items()]
    note = _("Money received, less refunds and disputes, each on the day that the game learned of it. Before fees.")
    return over_time(_("Revenue"), columns, rows, total=column_sums(_("In all"), rows), charts=charts, note=note)


def revenue_by_pack(totals: Totals) -> Table:
    columns = [
        Column(_("Pack")),
        Column(_("Currency")),
        Column(_("Payments"), _("Payments whose money came in the period, held ones included.")),
        Column(_("Received"), _("What those payments brought, with any tax that was added.")),
        Column(_("Returned"), _("Refunds and disputes in the period, of earlier payments too, less disputes won.")),
        Column(_("Revenue"), _("Received less returned.")),
    ]
    counts = totals.summed(Topic.REVENUE)
    rows: list[list[Cell]] = []
    for currency, pack in sorted({(currency, pack) for pack, currency, _name in counts}):
        received, returned = (to_major(counts[pack, currency, name], currency) for name in ("received", "returned"))
        rows.append([pack, currency, counts[pack, currency, "payments"], received, returned, received - returned])
    return Table(_("Revenue by pack"), columns, rows)


def _reasons(totals: Totals) -> dict[str, str]:
    titles = {reason.value: str(capfirst(reason.label)) for reason in Reason}
    if any(reason == OPERATOR for reason, _direction in totals.summed(Topic.COINS)):
        titles[OPERATOR] = str(capfirst(_("grants by servers")))
    return titles | {ERASED: _("Left in erased accounts")}


def coins(totals: Totals) -> Table:
    reasons = _reasons(totals)
    columns = [totals.step_column, *map(Column, reasons.values())]
    steps = totals.by_step(Topic.COINS).items()
    rows = [[first, *(counts[each, "in"] - counts[each, "out"] for each in reasons)] for first, counts in steps]
    note = _("The change in players' balances for each reason: gains above the line, and losses below it.")
    charts = [chart_of(columns, rows, stacked=True)]
    return over_time(_("Coins in and out"), columns, rows, charts=charts, note=note)


def coins_by_reason(totals: Totals) -> Table:
    columns = [
        Column(_("Reason")),
        Column(_("Coins in"), _("Added to players' balances, as the ledger has it.")),
        Column(_("Coins out"), _("Spent, taken back, or left in an account when it was erased.")),
    ]
    counts = totals.summed(Topic.COINS)
    reasons = _reasons(totals).items()
    every: list[list[Cell]] = [[title, counts[each, "in"], counts[each, "out"]] for each, title in reasons]
    rows = [row for row in every if any(row[1:])]
    return Table(_("Where coins come from and go"), columns, rows, total=column_sums(_("In all"), rows))


def coins_held(totals: Totals) -> Table:
    definition = _("All players' balances when the day or week ended, with any coins that test payments brought.")
    columns = [totals.step_column, Column(_("Coins held"), definition)]
    counted = totals.by_day(Topic.PLAYERS)
    ends = {first: max(known) for first, days in totals.steps.items() if (known := counted.keys() & days)}
    rows = [(first, totals.on(Topic.HELD, last)[()]) for first, last in ends.items()]
    return over_time(_("Coins held"), columns, rows, charts=[chart_of(columns, rows)])
