from collections import Counter
from datetime import date, timedelta
from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from collection.core.due_work import DueWork

# A key says what is counted, such as ("promo", "in") for the coins that promo codes gave.
Counts = Counter[tuple[Any, ...]]


class DailyTotal(models.Model):
    """The counts of one topic on one UTC day. They name no player."""

    class Topic(models.TextChoices):
        PLAYERS = "players"
        FUNNEL = "funnel"
        REVENUE = "revenue"
        COINS = "coins"
        HELD = "held"
        BOOSTERS = "boosters"
        MATCHES = "matches"
        FIRST_MOVER = "first_mover"
        WAITS = "waits"
        CARDS = "cards"

    topic = models.CharField(max_length=16, choices=Topic)
    release = models.PositiveIntegerField(default=0)  # its version; only cards are counted by release
    day = models.DateField(db_index=True)
    rows = models.JSONField()  # each is the parts of a key, and then its count

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["topic", "release", "day"], name="one_total_per_day")]

    def __str__(self) -> str:
        return f"{self.topic} on {self.day}"

    @classmethod
    def of(cls, topic: str, day: date, counts: Counts, release: int = 0) -> Self:
        rows = [[*key, count] for key, count in counts.items() if count]
        return cls(topic=topic, release=release, day=day, rows=rows)

    @property
    def counts(self) -> Counts:
        return Counter({tuple(row[:-1]): row[-1] for row in self.rows})


class Dashboard(DueWork):
    """How far the counting has got: one row. It is due when a day is to be counted."""

    LEASE = timedelta(minutes=2)

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    first_day = models.DateField()
    first_open_day = models.DateField()  # the days before it are closed, and are never counted again
    next_day = models.DateField()  # it goes from the first open day to today, and then starts again
    next_cohort = models.DateField()  # the day of arrival whose funnel is the next to be renewed
    counted_at = models.DateTimeField(null=True)  # when today was last counted
    filled_in_at = models.DateTimeField(null=True)  # when counting began, if the site had players by then

    class Meta:
        verbose_name = _("dashboard")
        default_permissions = ()
        permissions = [("view_figures", gettext_noop("Can view all figures, revenue included"))]
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_dashboard")]

    def __str__(self) -> str:
        return f"closed before {self.first_open_day}"
