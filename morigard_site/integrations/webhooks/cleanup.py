"""Keeps the table of deliveries bounded. Each statement touches one batch, so that no move waits for it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import QuerySet

from collection.core.clock import trusted_now

from ..models import Broadcast, Webhook, WebhookDelivery
from ..models.webhooks import RETRY_FOR
from .actions import BATCH, abandon_webhook, oldest_batch

Status = WebhookDelivery.Status

KEPT_FOR = timedelta(days=7)
# The most rows of one webhook. Past that the oldest go, even those that still wait.
MAX_ROWS = {Status.DELIVERED: 100_000, Status.FAILED: 100_000, Status.WAITING: 500_000}
ABANDON_AFTER = timedelta(days=3)


def clean_up() -> bool:
    """Return whether there may be more to do."""
    webhooks = Webhook.objects.in_bulk()
    counts: list[int] = []
    for webhook_id in _webhooks_with_deliveries():
        if webhook := webhooks.get(webhook_id):
            counts += _clean_up_after(webhook, trusted_now())
        elif not Webhook.objects.filter(pk=webhook_id).exists():  # it was deleted, and not added just now
            counts.append(_delete_batch(WebhookDelivery.objects.filter(webhook=webhook_id)))
    if Broadcast.objects.exists():
        Broadcast.objects.exclude(webhook__in=Webhook.objects.filter(disabled_at=None)).delete()
    return BATCH in counts


def _webhooks_with_deliveries() -> Iterator[int]:
    """One look into the index for each, where DISTINCT would read all of it."""
    ids, last = WebhookDelivery.objects.order_by("webhook_id").values_list("webhook_id", flat=True), 0
    while last := ids.filter(webhook_id__gt=last).first() or 0:
        yield last


def _clean_up_after(webhook: Webhook, now: datetime) -> Iterator[int]:
    failing_for = now - (webhook.failing_since or now)
    waiting = webhook.deliveries.filter(status=Status.WAITING)
    if webhook.disabled_at:
        yield oldest_batch(waiting).update(status=Status.FAILED, due_at=None)
    elif webhook.is_down and failing_for > RETRY_FOR:
        # Too few attempts are made now for each delivery to be given up by its own.
        yield oldest_batch(waiting.filter(queued_at__lt=now - RETRY_FOR)).update(status=Status.FAILED, due_at=None)
        # On a quiet site the receiver may have been mended, and been sent nothing since.
        lately_failed = webhook.deliveries.filter(status=Status.FAILED, queued_at__gt=now - 2 * RETRY_FOR)
        if failing_for > ABANDON_AFTER and lately_failed.exists():
            abandon_webhook(webhook, "it has failed for three days")
    for status, most in MAX_ROWS.items():
        rows = webhook.deliveries.filter(status=status)
        if status != Status.WAITING:
            yield oldest_batch(rows.filter(queued_at__lt=now - KEPT_FOR)).delete()[0]
        yield _delete_batch(rows.order_by("-queued_at", "-pk")[most:])


def _delete_batch(rows: QuerySet[WebhookDelivery]) -> int:
    """They are read first, so that SQLite's write lock is not held while they are looked for."""
    ids = list(rows.values_list("pk", flat=True)[:BATCH])
    return WebhookDelivery.objects.filter(pk__in=ids).delete()[0] if ids else 0
