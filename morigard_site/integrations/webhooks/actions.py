"""What staff and commands do with webhooks. `staff` is None on the command line."""

import base64
import logging
import secrets
from collections.abc import Collection
from copy import copy
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.refusals import Refusal
from collection.core.staff_log.models import Topic
from collection.core.staff_log.recording import ADDED, CHANGED, DELETED, record_change

from ..models import Webhook, WebhookDelivery
from .subscriptions import refresh_on_commit

logger = logging.getLogger(__name__)

Status = WebhookDelivery.Status

MAX_WEBHOOKS = 20  # enabled at once; each adds a row to every move
OLD_SECRET_LIFE = timedelta(days=1)
TEST_TYPE = "webhook.test"
BATCH = 500


class WebhookLimit(Refusal):
    default_code = "webhook_limit"
    default_detail = _("No more than 20 webhooks can be enabled. Disable or delete one first.")


class WebhookDisabled(Refusal):
    default_code = "webhook_disabled"
    default_detail = _("This webhook is disabled. Enable it first.")


@transaction.atomic
def add_webhook(url: str, types: Collection[str] = (), *, staff: Player | None) -> Webhook:
    """With no `types` it gets all of them. Locks nothing."""
    if not has_room():
        raise WebhookLimit
    webhook = Webhook(url=url, types=sorted(set(types)), secret=_new_secret())
    webhook.full_clean()
    webhook.save()
    record_change(staff, Topic.WEBHOOK, webhook, {"types": (None, _logged_types(webhook))}, action=ADDED)
    refresh_on_commit()
    return webhook


def has_room() -> bool:
    return Webhook.objects.filter(disabled_at=None).count() < MAX_WEBHOOKS


@transaction.atomic
def change_webhook(webhook: Webhook, url: str, types: Collection[str], *, staff: Player | None) -> None:
    """What waits goes to the new address. Locks the webhook."""
    webhook = _lock(webhook)
    before = copy(webhook)
    webhook.url, webhook.types = url, sorted(set(types))
    if webhook.url != before.url:
        webhook.failures, webhook.failing_since = 0, None
    elif webhook.types == before.types:
        return
    webhook.save()
    changes = {"url": (str(before), str(webhook)), "types": (_logged_types(before), _logged_types(webhook))}
    record_change(staff, Topic.WEBHOOK, webhook, changes, action=CHANGED)
    refresh_on_commit()


@transaction.atomic
def set_enabled(webhook: Webhook, enabled: bool, *, staff: Player | None) -> bool:
    """A disabled webhook gets no new events, and what waits for it fails.

    False if it was enabled, or disabled, already. Locks the webhook.
    """
    webhook = _lock(webhook)
    if enabled == (webhook.disabled_at is None):
        return False
    if enabled and not has_room():
        raise WebhookLimit
    webhook.disabled_at, webhook.disabled_by_game = None if enabled else timezone.now(), False
    webhook.failures, webhook.failing_since = 0, None
    webhook.save()
    record_change(staff, Topic.WEBHOOK, webhook, action=_("Webhook enabled") if enabled else _("Webhook disabled"))
    refresh_on_commit()
    return True


def abandon_webhook(webhook: Webhook, why: str) -> None:
    """The game disables it, unless staff have changed its address meanwhile. Locks the webhook."""
    unchanged = Webhook.objects.filter(pk=webhook.pk, url=webhook.url, disabled_at=None)
    if unchanged.update(disabled_at=timezone.now(), disabled_by_game=True):
        logger.warning("Webhook %d has been disabled, because %s", webhook.pk, why)
        refresh_on_commit()


@transaction.atomic
def rotate_secret(webhook: Webhook, *, staff: Player | None) -> str:
    """Return a new secret. The old one signs too for a day, while the receiver is changed over. Locks the webhook."""
    webhook = _lock(webhook)
    until = (timezone.now() + OLD_SECRET_LIFE).timestamp()
    webhook.old_secrets, webhook.secret = webhook.overlapping_secrets | {webhook.secret: until}, _new_secret()
    webhook.save()
    record_change(staff, Topic.WEBHOOK, webhook, action=_("Secret replaced"))
    return webhook.secret


@transaction.atomic
def delete_webhook(webhook: Webhook, *, staff: Player | None) -> None:
    """Its deliveries are swept afterwards, a batch at a time. Locks the webhook."""
    if Webhook.objects.filter(pk=webhook.pk).delete()[0]:
        record_change(staff, Topic.WEBHOOK, webhook, action=DELETED)
        refresh_on_commit()


@transaction.atomic
def send_test(webhook: Webhook, *, staff: Player | None) -> WebhookDelivery:
    """Locks nothing."""
    _require_enabled(webhook)
    record_change(staff, Topic.WEBHOOK, webhook, action=_("Test sent"))
    return webhook.deliveries.create(type=TEST_TYPE, due_at=timezone.now())


@transaction.atomic
def send_again(delivery: WebhookDelivery, *, staff: Player | None) -> None:
    """Now, under the same id, and with a new day of retries. Locks the delivery."""
    _require_enabled(delivery.webhook)
    _requeue(WebhookDelivery.objects.filter(pk=delivery.pk))
    sent = {_("webhook delivery"): (None, delivery)}
    record_change(staff, Topic.WEBHOOK, delivery.webhook, sent, action=_("Sent again"))


def send_failed_again(webhook: Webhook, *, staff: Player | None) -> int:
    """Return how many. Call it outside any transaction: it locks one batch of deliveries at a time."""
    _require_enabled(webhook)
    failed, count = webhook.deliveries.filter(status=Status.FAILED), 0
    if failed.exists():
        sent = {_("webhook deliveries"): (None, failed.count())}
        record_change(staff, Topic.WEBHOOK, webhook, sent, action=_("Sent again"))
    while moved := _requeue(oldest_batch(failed)):
        count += moved
    return count


def oldest_batch(deliveries: QuerySet[WebhookDelivery]) -> QuerySet[WebhookDelivery]:
    """The oldest, as a queryset that can be updated or deleted. Pass one webhook's deliveries of one status."""
    return WebhookDelivery.objects.filter(pk__in=deliveries.order_by("queued_at", "pk").values("pk")[:BATCH])


def _requeue(deliveries: QuerySet[WebhookDelivery]) -> int:
    now = timezone.now()
    return deliveries.update(status=Status.WAITING, due_at=now, queued_at=now, attempts=0)


def _require_enabled(webhook: Webhook) -> None:
    if webhook.disabled_at:
        raise WebhookDisabled


def _lock(webhook: Webhook) -> Webhook:
    return Webhook.objects.select_for_update().get(pk=webhook.pk)


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def _logged_types(webhook: Webhook) -> object:
    return webhook.types or _("all events")
