"""The stored totals of one period, read once for all of its tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from ..counting.activity import RETURN_DAYS
from ..counting.days import ONE_DAY, days_between, month_of, week_of
from ..models import Counts, DailyTotal
from .period import Period
from .tables import Column

Topic = DailyTotal.Topic

MAX_DAYS_APART = 92  # a longer period is shown by week


class Totals:
    def __init__(self, period: Period, first_day: date, release: int | None = None) -> None:
        self.today, self.release = timezone.now().date(), release
        self.days = days_between(max(period.first, first_day), period.last)
        self.by_week = len(self.days) > MAX_DAYS_APART
        self._period = period

    @cached_property
    def _stored(self) -> defaultdict[str, dict[date, Counts]]:
        first, last = self._period
        # Weeks and months are shown whole, and a cohort's players return after the period too.
        around = (min(week_of(first), month_of(first)), last + max(RETURN_DAYS) * ONE_DAY)
        others = set(Topic) - {Topic.PLAYERS, Topic.CARDS}
        stored: defaultdict[str, dict[date, Counts]] = defaultdict(dict)
        for topics, days in (([Topic.PLAYERS], around), (others, self._period)):
            for total in DailyTotal.objects.filter(topic__in=topics, release=0, day__range=days, day__lte=self.today):
                stored[total.topic][total.day] = total.counts
        return stored

    def by_day(self, topic: str) -> dict[date, Counts]:
        return self._stored[topic]

    def on(self, topic: str, day: date) -> Counts:
        return self._stored[topic].get(day) or Counter()

    def summed(self, topic: str, days: Iterable[date] | None = None) -> Counts:
        total: Counts = Counter()
        for day in self.days if days is None else days:
            total.update(self.on(topic, day))  # unlike `+`, this keeps a negative sum
        return total

    @cached_property
    def steps(self) -> dict[date, list[date]]:
        """The period's days, singly or in weeks, each step under its first day."""
        steps: defaultdict[date, list[date]] = defaultdict(list)
        for day in self.days:
            steps[max(week_of(day), self.days[0]) if self.by_week else day].append(day)
        return steps

    def by_step(self, topic: str) -> dict[date, Counts]:
        return {first: self.summed(topic, days) for first, days in self.steps.items()}

    @property
    def step_column(self) -> Column:
        return Column(_("Week from") if self.by_week else _("Day"))
