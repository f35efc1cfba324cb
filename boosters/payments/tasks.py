import logging
import time
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from collection.core.due_work import BATCH, periodic_task, process_due_rows

from .checkout import KEY_LIFE, abandon, open_checkout
from .models import Payment, Source
from .providers import configured, patience
from .providers.interface import ProviderError
from .settlement import settle
from .strays import search_for_strays

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
TURN = 5  # seconds that the sweep gives one provider before the next, so that a slow one cannot starve it


@periodic_task("payments", every=1)
def sweep_payments() -> bool:
    more = [_sweep(name) for name in configured()]
    return any(more)


def _sweep(name: str) -> bool:
    until = time.monotonic() + TURN
    due = Payment.objects.filter(provider=name, due_at__lte=timezone.now()).order_by("due_at")
    batch = list(due.values_list("pk", flat=True)[:BATCH])
    for pk in batch:
        process_due_rows(Payment.objects.filter(pk=pk), _attend, LEASE)
        if time.monotonic() > until:
            return True
    return len(batch) == BATCH


def _attend(payment: Payment) -> None:
    with suppress(ProviderError):  # it is noted on the payment, which comes round again
        if payment.checkout_id:
            settle(payment, Source.SWEEP, patience.new_deadline())
        elif timezone.now() - payment.created_at < KEY_LIFE:
            open_checkout(payment, patience.new_deadline())
        else:
            abandon(payment)


@periodic_task("payments", every=3600)
def find_stray_payments() -> None:
    for name in configured():
        try:
            search_for_strays(name)
        except ProviderError as error:
            logger.warning("The recent payments at %s could not be listed: %s", name, error)
