"""The dashboard's sections, each a few tables made from the daily totals."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from . import boosters, cards, money, play, players
from .tables import Table
from .totals import Totals


class Section(NamedTuple):
    title: StrOrPromise
    tables: dict[str, Callable[[Totals], Table]]  # by the name that each has in addresses and files


SECTIONS = {
    "players": Section(
        _("Players"),
        {
            "active-by-day": players.by_day,
            "retention": players.retention,
            "active-by-week": players.by_week,
            "active-by-month": players.by_month,
            "funnel": players.funnel,
        },
    ),
    "money": Section(
        _("Money"),
        {
            "revenue": money.revenue,
            "revenue-by-pack": money.revenue_by_pack,
            "coins": money.coins,
            "coins-by-reason": money.coins_by_reason,
            "boosters": boosters.over_time,
            "boosters-by-set": boosters.by_set,
            "coins-held": money.coins_held,
        },
    ),
    "play": Section(
        _("Play"),
        {"matches": play.matches, "endings": play.endings, "first-mover": play.first_mover, "waits": play.waits},
    ),
    "cards": Section(_("Cards"), {"cards": cards.by_card}),
}
TABLES = {name: table for section in SECTIONS.values() for name, table in section.tables.items()}
