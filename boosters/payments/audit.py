from collections.abc import Iterator

from django.db.models import Prefetch

from collection.wallet.models import Entry, Reason

from .models import Payment, Status, Step


def audit_payments() -> Iterator[str]:
    """Every paid payment has entries for just the coins that its money buys."""
    history = Prefetch("steps", Step.objects.select_related("entry").order_by("pk"))
    for payment in Payment.objects.prefetch_related(history).iterator(chunk_size=500):
        yield from (f"payment {payment.pk} {fault}" for fault in _faults(payment))
    claimed = Step.objects.exclude(entry=None).values("entry")
    for entry in Entry.objects.filter(reason__in=[Reason.PAYMENT, Reason.PAYMENT_REVERSAL]).exclude(pk__in=claimed):
        yield f"entry {entry.pk} of {entry.amount:+} belongs to no payment"


def _faults(payment: Payment) -> Iterator[str]:
    steps = list(payment.steps.all())
    posted = sum(step.coins for step in steps)
    if not posted == payment.credited == payment.coins_due:
        yield f"is due {payment.coins_due} coins, says {payment.credited}, and has entries for {posted}"
    if (money := sum(step.money for step in steps)) != payment.kept:
        yield f"has kept {payment.kept} in minor units, but its history adds up to {money}"
    if payment.status != (told := steps[-1].status if steps else Status.PENDING):
        yield f"is {payment.status}, but its history ends at {told}"
    for entry in (step.entry for step in steps if step.entry):
        if entry.player_id != payment.player_id or not entry.cause.startswith(f"{payment.pk}:"):
            yield f"claims entry {entry.pk}, which is not its own"
