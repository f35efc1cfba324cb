import logging
import time
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from collection.core.clock import trusted_now
from collection.core.due_work import BATCH, periodic_task, process_due_rows

from .checkout import PROVIDER_KEY_LIFE, abandon, open_checkout, record_failure
from .models import Payment, Source
from .providers import configured, retries
from .providers.interface import NoSuchObject, ProviderError
from .reconciliation import reconcile
from .settlement import settle

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
CLOCK_DIFFERENCE = timedelta(hours=1)  # allowed for between this site and a provider
SECONDS_PER_PROVIDER = 5  # in one sweep, so that a slow provider cannot starve the next


@periodic_task("payments", every=1)
def sweep_payments() -> bool:
    more = [_sweep(name) for name in configured()]
    return any(more)


def _sweep(name: str) -> bool:
    until = time.monotonic() + SECONDS_PER_PROVIDER
    due = Payment.objects.filter(provider=name, due_at__lte=timezone.now()).order_by("due_at")
    batch = list(due.values_list("pk", flat=True)[:BATCH])
    for pk in batch:
        process_due_rows(Payment.objects.filter(pk=pk), _advance, LEASE)
        if time.monotonic() > until:
            return True
    return len(batch) == BATCH


def _advance(payment: Payment) -> None:
    with suppress(ProviderError):  # the failure is recorded on the payment, which stays due
        if payment.checkout_id:
            settle(payment, Source.SWEEP, retries.new_deadline())
        elif timezone.now() - payment.created_at < PROVIDER_KEY_LIFE:
            open_checkout(payment, Source.SWEEP, retries.new_deadline())
        elif trusted_now() - payment.created_at >= PROVIDER_KEY_LIFE:
            _give_up(payment)


def _give_up(payment: Payment) -> None:
    """The row may be from a backup, and its checkout paid since. So it waits until the provider can be asked."""
    try:
        with suppress(NoSuchObject):  # a gateway may have no lists
            reconcile(payment.provider, since=payment.created_at - CLOCK_DIFFERENCE)
    except ProviderError as error:
        record_failure(payment, error)
    else:
        abandon(payment, Source.SWEEP)


@periodic_task("payments", every=3600)
def reconcile_payments() -> None:
    for name in configured():
        try:
            reconcile(name)
        except ProviderError as error:
            logger.warning("The recent payments at %s could not be listed: %s", name, error)
