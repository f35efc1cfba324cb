"""Claiming deliveries for an attempt, and recording how it went."""

import logging
import random
from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from collection.core.clock import trusted_now
from collection.core.due_work import MAX_BACK_OFF, back_off

from ..models import Webhook, WebhookDelivery
from ..models.webhooks import RETRY_FOR
from .actions import abandon_webhook
from .transport import Result

logger = logging.getLogger(__name__)

Status = WebhookDelivery.Status

FIRST_RETRY = timedelta(seconds=5)


def claim(due: QuerySet[WebhookDelivery], count: int) -> list[WebhookDelivery]:
    """Take some for one lease, after which they are due again if this process dies. Locks them, and skips locked ones.

    Unlike other due work's, the lease does not grow: `record` sets the back-off.
    """
    lease_end = timezone.now() + WebhookDelivery.LEASE
    with transaction.atomic():
        deliveries = list(due.select_for_update(skip_locked=True)[:count])
        claimed = WebhookDelivery.objects.filter(pk__in=[delivery.pk for delivery in deliveries])
        claimed.update(due_at=lease_end, attempts=F("attempts") + 1)
    for delivery in deliveries:
        delivery.due_at, delivery.attempts = lease_end, delivery.attempts + 1
    return deliveries


def record(webhook: Webhook, outcomes: Sequence[tuple[WebhookDelivery, Result]]) -> None:
    """Each statement is a transaction of its own. If one is lost, the delivery is sent again after its lease."""
    now = timezone.now()
    for result in {result for _delivery, result in outcomes if result.succeeded}:
        delivered = WebhookDelivery.objects.filter(pk__in=[each.pk for each, own in outcomes if own == result])
        delivered.update(status=Status.DELIVERED, due_at=None, tried_at=now, http_status=result.http_status, fault="")
    failures = [(delivery, result) for delivery, result in outcomes if not result.succeeded]
    for delivery, result in failures:
        _record_failure(delivery, result)
    # What an address answered says nothing of the one that has replaced it meanwhile.
    unchanged = Webhook.objects.filter(pk=webhook.pk, url=webhook.url)
    if len(failures) < len(outcomes):
        if webhook.failures:
            unchanged.update(failures=0, failing_since=None)
    else:
        unchanged.update(failures=F("failures") + len(failures), failing_since=Coalesce("failing_since", Value(now)))
        if not webhook.failures:
            logger.warning("Webhook %d is failing: %s", webhook.pk, failures[0][1].http_status or failures[0][1].fault)
    if any(result.http_status == HTTPStatus.GONE for _delivery, result in failures):
        abandon_webhook(webhook, "it answered 410")


def _record_failure(delivery: WebhookDelivery, result: Result) -> None:
    now = timezone.now()
    # The jitter spreads out deliveries that failed together.
    wait = back_off(FIRST_RETRY, delivery.attempts - 1) * random.uniform(0.9, 1)
    wait = max(wait, min(timedelta(seconds=result.retry_after), MAX_BACK_OFF))
    last_day = delivery.queued_at + RETRY_FOR
    given_up = last_day <= now and last_day <= trusted_now()
    # The filter leaves alone a row that staff have sent again meanwhile, or that another worker has taken over.
    WebhookDelivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at).update(
        status=Status.FAILED if given_up else Status.WAITING,
        due_at=None if given_up else now + wait,
        tried_at=now,
        http_status=result.http_status,
        fault=result.fault,
    )
