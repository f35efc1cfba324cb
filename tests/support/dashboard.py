"""Counting the dashboard's totals, and reading them as an owner does."""

import csv
import re
from html import unescape

from morigard_site.backoffice.dashboard.actions import count_soon
from morigard_site.backoffice.dashboard.tasks import keep_daily_totals
from tests.support.backoffice import Staff


def count():
    """Run the periodic task until it has reached today."""
    count_soon()
    while keep_daily_totals():
        pass


class Owner(Staff):
    def read(self, url, **query):
        self.force_login(self.player)  # the clock may have jumped past the session's end
        return super().read(url, **query)

    def table(self, name, **query):
        """The figures of a table's spreadsheet, by the first cell of each row."""
        self.force_login(self.player)
        content = self.get(f"/admin/figures/{name}.csv", query).getvalue().decode("utf-8-sig")
        _headings, *rows = csv.reader(content.splitlines())
        return {first: [_value(cell) for cell in cells] for first, *cells in rows}

    def headlines(self, **query):
        found = re.findall(r'<dt>(.*?)</dt>(.*?)<dd class="quiet">', self.read("/admin/", **query), re.DOTALL)
        return {unescape(title): re.findall(r">(.+?)</dd>", values) for title, values in found}


def _value(cell):
    try:
        return float(cell)
    except ValueError:
        return cell or None
