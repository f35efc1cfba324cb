"""Sends the deliveries that are due.

One thread does all the work with the database, and each request waits for its receiver on a thread of its own. Every
webhook has its own allowance of those, so a receiver that is slow or dead holds up only its own deliveries.
"""

import logging
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery
from django.utils import timezone

from ..models import Broadcast, Webhook, WebhookDelivery
from .attempts import claim, record
from .outbox import continue_broadcast
from .transport import Result, post_signed

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
MAX_IN_FLIGHT = 16  # for each webhook, in each worker
RESERVED = 8  # a broadcast leaves this many of those free, so that news of a turn never waits behind it
PROBE_SECONDS = 1  # between two attempts, while a receiver is down
# Each step rests this long, so that results are recorded together and a long backlog leaves time for players.
REST_SECONDS = 0.05


class Attempt(NamedTuple):
    webhook: Webhook
    delivery: WebhookDelivery


class Dispatcher:
    def __init__(self) -> None:
        self._in_flight: dict[Future[Result], Attempt] = {}
        self._probed_at: dict[int, float] = {}

    def step(self) -> bool:
        """Start what is due, wait a little, and record what has finished. Return whether to be called again at once."""
        self._start_due()
        if not self._in_flight:
            return False
        time.sleep(REST_SECONDS)
        finished, _running = wait(self._in_flight, POLL_SECONDS, FIRST_COMPLETED)
        outcomes: defaultdict[tuple[Webhook, str], list[tuple[WebhookDelivery, Result]]] = defaultdict(list)
        for future in finished:
            webhook, delivery = self._in_flight.pop(future)
            outcomes[webhook, webhook.url].append((delivery, future.result()))
        for (webhook, _url), own in outcomes.items():
            record(webhook, own)
        return True

    def _start_due(self) -> None:
        busy = Counter(attempt.webhook.pk for attempt in self._in_flight.values())
        due = WebhookDelivery.objects.filter(webhook=OuterRef("pk"), due_at__lte=timezone.now())
        webhooks = Webhook.objects.filter(disabled_at=None).annotate(
            # For EXISTS, PostgreSQL would scan the table whenever one webhook had most of its rows.
            first_due=Subquery(due.order_by("due_at").values("due_at")[:1]),
            has_broadcast=Exists(Broadcast.objects.filter(webhook=OuterRef("pk"))),
        )
        for webhook in webhooks:
            if (webhook.first_due or webhook.has_broadcast) and (room := self._room(webhook, busy[webhook.pk])):
                if webhook.first_due:
                    room -= self._start(webhook, room)
                if not webhook.is_down:
                    room -= RESERVED
                if room > 0 and (broadcast := webhook.broadcasts.select_related("message").order_by("pk").first()):
                    continue_broadcast(broadcast, room)
                    self._start(webhook, room)

    def _room(self, webhook: Webhook, busy: int) -> int:
        if not webhook.is_down:
            return MAX_IN_FLIGHT - busy
        if busy or time.monotonic() < self._probed_at.get(webhook.pk, -PROBE_SECONDS) + PROBE_SECONDS:
            return 0
        self._probed_at[webhook.pk] = time.monotonic()
        return 1

    def _start(self, webhook: Webhook, count: int) -> int:
        due = webhook.deliveries.filter(due_at__lte=timezone.now())
        # A receiver that is down is tried with the newest, in case it is only the old ones that it refuses.
        deliveries = claim(due.order_by("-due_at" if webhook.is_down else "due_at"), count)
        for delivery in deliveries:
            future: Future[Result] = Future()
            # An executor's threads would keep a server from stopping until every receiver had answered.
            threading.Thread(target=_send, args=[future, webhook, delivery], name="webhook", daemon=True).start()
            self._in_flight[future] = Attempt(webhook, delivery)
        return len(deliveries)


def _send(future: Future[Result], webhook: Webhook, delivery: WebhookDelivery) -> None:
    try:
        secrets = [webhook.secret, *webhook.overlapping_secrets]
        future.set_result(post_signed(webhook.url, secrets, str(delivery.uuid), delivery.body))
    except Exception:
        future.set_result(Result(fault=WebhookDelivery.Fault.CONNECTION))
        logger.exception("Sending to webhook %d failed", webhook.pk)
