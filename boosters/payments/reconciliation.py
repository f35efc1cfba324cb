"""Checkouts that the provider knows and the database does not, as after a restore from an older backup."""

import logging
import uuid
from datetime import datetime, timedelta
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils import timezone

from collection.accounts.models import Player

from .metadata import Metadata, read_metadata
from .models import Payment
from .providers import provider_named, retries
from .providers.interface import ProviderError, Report
from .settlement import WATCHED_FOR

logger = logging.getLogger(__name__)

LOOK_BACK = timedelta(days=7)


def adopt_checkout(name: str, checkout_id: str, deadline: float) -> Payment | None:
    """Store a payment for an unknown checkout, due to be settled. Return None if it is unpaid or another shop's."""
    provider = provider_named(name)
    report = retries.call(name, lambda: provider.report(checkout_id), deadline)
    if not report.paid or (metadata := read_metadata(report.metadata)) is None:
        return None
    try:
        _store(name, report, metadata)
    except IntegrityError:
        logger.debug("Checkout %s was kept by someone else meanwhile", checkout_id)
    return Payment.objects.get(provider=name, checkout_id=report.checkout_id)


@transaction.atomic
def _store(name: str, report: Report, metadata: Metadata) -> None:
    """Locks the payment if there is one, or else the player."""
    started = Payment.objects.filter(pk=metadata.payment_id)
    # The backup may have been made between a payment's two transactions.
    unopened = started.filter(provider=name, checkout_id="")
    if unopened.update(checkout_id=report.checkout_id, request="", refusal="", due_at=timezone.now()):
        return
    if metadata.player:
        Player.objects.lock(metadata.player.pk, even_erased=True)
    Payment.objects.create(
        id=uuid.uuid4() if started.exists() else metadata.payment_id,
        stray=True,
        player=metadata.player,
        number=metadata.player.payments.count() + 1 if metadata.player else None,
        pack=metadata.pack,
        provider=name,
        coins=metadata.coins,
        amount=metadata.amount,
        currency=metadata.currency,
        checkout_id=report.checkout_id,
        due_at=timezone.now(),
    )
    logger.warning(
        "The paid checkout %s at %s was not in the database. It is held for support.", report.checkout_id, name
    )


def reconcile(name: str, since: datetime | None = None) -> None:
    """Find payments lost in a restore. Their notifications will not come again, so the provider's list is read."""
    provider, since, cursor = provider_named(name), since or _search_from(), None
    while True:
        checkouts, cursor = retries.call(name, partial(provider.list_paid, since, cursor), retries.new_deadline())
        known = Payment.objects.filter(provider=name, checkout_id__in=checkouts).values_list("checkout_id", flat=True)
        for checkout_id in checkouts.keys() - set(known):
            try:
                if read_metadata(checkouts[checkout_id]):
                    adopt_checkout(name, checkout_id, retries.new_deadline())
            except ProviderError as error:
                logger.warning("The unknown checkout %s at %s could not be read: %s", checkout_id, name, error)
        if not cursor:
            return


def _search_from() -> datetime:
    """Start a little before the last payment in the database, since a backup cannot be older than that."""
    earliest = timezone.now() - WATCHED_FOR
    last: datetime = Payment.objects.filter(stray=False).aggregate(at=Max("created_at", default=earliest))["at"]
    return max(last - LOOK_BACK, earliest)
