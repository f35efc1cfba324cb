"""The few figures at the top of the page."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from boosters.payments.models import show_money

from .money import net_revenue
from .players import returned
from .tables import average, show
from .totals import Topic, Totals


class Headline(NamedTuple):
    title: str
    values: list[str]
    definition: str


def headlines(totals: Totals) -> list[Headline]:
    players, waits = totals.summed(Topic.PLAYERS), totals.summed(Topic.WAITS)
    days = len(totals.by_day(Topic.PLAYERS).keys() & totals.days)
    revenue = [show_money(amount, currency) for currency, amount in net_revenue(totals.summed(Topic.REVENUE)).items()]
    paired = sum(count for key, count in waits.items() if key[0] == "under")
    return [
        Headline(_("Active a day"), [show(average(players["active",], days))], _("The average of the period's days.")),
        Headline(_("New players"), [show(players["new",])], _("Accounts made, guests included.")),
        Headline(_("Back the next day"), [show(returned(totals, totals.days, 1))], _("The share of the new players.")),
        Headline(_("Revenue"), revenue or ["0"], _("After refunds and disputes.")),
        Headline(_("Matches"), [show(totals.summed(Topic.MATCHES).total())], _("Finished, of all kinds.")),
        Headline(
            _("Wait, in seconds"),
            [show(average(waits["milliseconds",] / 1000, paired))],
            _("The average for those whom the queue paired."),
        ),
    ]
