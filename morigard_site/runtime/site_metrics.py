"""The metrics that are read from the database, and so are the same on every server and survive restarts.

After a process's first scrape, they read only the newest rows and the rows that are due.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.db import Error as DatabaseFailure
from django.db.models import Count, Max, Min, Q, QuerySet
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from boosters.payments.models import Payment
from boosters.payments.models import Status as PaymentStatus
from collection.core.due_work import DueWork
from collection.wallet.models import Entry, Reason
from matches.models import Level, Match, NamedLock, Seat, Status, Ticket

GRACE = timedelta(seconds=5)  # the sweep comes every second or two


class RowCounter:
    """Counts the rows of a table that only grows, by one column, without reading the old ones again."""

    # Ids are handed out before their rows commit, so the newest are counted afresh each time.
    UNSETTLED = 10_000

    def __init__(self, rows: QuerySet[Any], column: str) -> None:
        self._rows, self._column = rows, column
        self._settled: Counter[str] = Counter()
        self._settled_to = 0
        self._lock = threading.Lock()

    def read(self) -> Counter[str]:
        with self._lock:
            newest = self._rows.model.objects.aggregate(id=Max("pk", default=0))["id"]
            if (edge := newest - self.UNSETTLED) > self._settled_to:
                self._settled += self._count(self._settled_to, edge)
                self._settled_to = edge
            return self._settled + self._count(self._settled_to, newest)

    def _count(self, after: int, last: int) -> Counter[str]:
        rows = self._rows.filter(pk__gt=after, pk__lte=last)
        return Counter(dict(rows.values_list(self._column).annotate(Count("pk"))))


class SiteMetrics(Collector):
    def __init__(self) -> None:
        self._entries = RowCounter(Entry.objects.all(), "reason")
        self._second_seats = RowCounter(Seat.objects.filter(number=1), "bot")

    def collect(self) -> list[Metric]:
        try:
            found = [*self._trade(), *self._matches(), *_due_work(), _webhooks()]
        except DatabaseFailure:
            found = []
        return [GaugeMetricFamily("morigard_database_up", "Whether the database could be read.", bool(found)), *found]

    def _trade(self) -> Iterator[Metric]:
        entries = self._entries.read()
        yield CounterMetricFamily("morigard_booster_purchases", "Boosters bought.", entries[Reason.BOOSTER])
        by_reason = {reason: entries[reason] for reason in Reason.values}
        yield _by("reason", CounterMetricFamily, "morigard_ledger_entries", "Changes to balances.", by_reason)
        held = Payment.objects.filter(status=PaymentStatus.HELD).count()
        yield GaugeMetricFamily("morigard_payments_held", "Payments that wait for support.", held)

    def _matches(self) -> Iterator[Metric]:
        seats = self._second_seats.read()
        started = {bot or "player": seats[bot] for bot in ("", *Level.values)}
        yield _by("against", CounterMetricFamily, "morigard_matches_started", "Matches dealt.", started)
        by_status = dict(Match.objects.filter(due_at__isnull=False).values_list("status").annotate(Count("pk")))
        unended = {
            "playing": by_status.get(Status.PLAYING, 0),
            "invited": by_status.get(Status.WAITING, 0),
            "queued": Ticket.objects.count(),
        }
        yield _by("state", GaugeMetricFamily, "morigard_matches", "Matches that have not ended.", unended)


def _due_work() -> Iterator[Metric]:
    now = timezone.now()
    overdue, failing, delay = {}, {}, {}
    for model in apps.get_models():
        if issubclass(model, DueWork) and not model._meta.proxy:
            found = model._default_manager.filter(due_at__isnull=False).aggregate(
                overdue=Count("pk", filter=Q(due_at__lt=now - GRACE)),
                # The first attempt may simply be under way.
                failing=Count("pk", filter=Q(attempts__gt=1)),
                first=Min("due_at"),
            )
            kind = model.METRIC_KIND or model.__name__.lower()
            overdue[kind], failing[kind] = found["overdue"], found["failing"]
            delay[kind] = max((now - (found["first"] or now)).total_seconds(), 0)
    yield _by("kind", GaugeMetricFamily, "morigard_work_overdue", "Work that nobody has taken up in time.", overdue)
    yield _by("kind", GaugeMetricFamily, "morigard_work_failing", "Work tried more than once and not done.", failing)
    yield _by("kind", GaugeMetricFamily, "morigard_work_delay_seconds", "How long the oldest has been due.", delay)
    swept = NamedLock.objects.filter(name="time").first()
    age = (now - swept.touched_at).total_seconds() if swept else float("inf")
    yield GaugeMetricFamily("morigard_sweep_age_seconds", "Since the clocks were last swept.", max(age, 0))


def _webhooks() -> Metric:
    states = Counter(dict.fromkeys(["working", "failing", "disabled", "abandoned"], 0))
    states.update(webhook.state for webhook in apps.get_model("integrations", "Webhook").objects.all())
    return _by("state", GaugeMetricFamily, "morigard_webhooks", "The operator's webhooks.", states)


def _by(label: str, kind: Callable[..., Any], name: str, meaning: str, values: Mapping[str, float]) -> Metric:
    family: Metric = kind(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)  # type: ignore[attr-defined]
    return family
