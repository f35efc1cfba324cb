from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from collection.core.batches import grouped, in_batches
from collection.wallet.models import BY_OPERATOR, Entry, Reason

from .models import Payment, Status, Step


def audit_payments() -> Iterator[str]:
    """Every paid payment has entries for just the coins that its money buys."""
    steps = Step.objects.select_related("entry").order_by("pk")
    for payments in in_batches(Payment.objects.all()):
        histories = grouped((step.payment_id, step) for step in steps.filter(payment__in=payments))
        for payment in payments:
            yield from (f"payment {payment.pk} {fault}" for fault in _faults(payment, histories[payment.pk]))
    # NOT IN would take quadratic time on PostgreSQL once the subquery outgrew `work_mem`.
    claimed = Exists(Step.objects.filter(entry=OuterRef("pk")))
    entries = Entry.objects.filter(~BY_OPERATOR, reason__in=[Reason.PAYMENT, Reason.PAYMENT_REVERSAL])
    for entry in entries.filter(~claimed).iterator():
        yield f"entry {entry.pk} of {entry.amount:+} belongs to no payment"


def _faults(payment: Payment, steps: list[Step]) -> Iterator[str]:
    posted = sum(step.coins for step in steps)
    if not posted == payment.credited == payment.coins_due:
        yield f"is due {payment.coins_due} coins, says {payment.credited}, and has entries for {posted}"
    if (money := sum(step.money for step in steps)) != payment.kept:
        yield f"has kept {payment.kept} in minor units, but its history adds up to {money}"
    if payment.status != (told := steps[-1].status if steps else Status.PENDING):
        yield f"is {payment.status}, but its history ends at {told}"
    entries = [step.entry for step in steps if step.entry]
    if payment.accepted and sum(1 for entry in entries if entry.staff_id and entry.note) != 1:
        yield "was credited by support, but has not exactly one entry that says by whom and why"
    for entry in entries:
        if entry.player_id != payment.player_id or not entry.cause.startswith(f"{payment.pk}:"):
            yield f"claims entry {entry.pk}, which is not its own"
