from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from collection.core.batches import in_batches
from collection.wallet.models import BY_OPERATOR, Entry, Reason

from .grants import cause_of, reason_for
from .models import Grant, Right


def audit_operator_grants() -> Iterator[str]:
    """Each grant by the operator's servers has one entry for just its coins, and came with a key that may grant."""
    for grants in in_batches(Grant.objects.select_related("entry", "key")):
        for grant in grants:
            entry = grant.entry
            due = (grant.player_id, grant.coins, reason_for(grant.coins), cause_of(grant.reference))
            if (entry.player_id, entry.amount, entry.reason, entry.cause) != due:
                yield f"grant {grant.pk} of {grant.coins:+} claims entry {entry.pk} of {entry.amount:+}, not its own"
            if Right.GRANTS not in grant.key.rights:
                yield f"grant {grant.pk} was made with key {grant.key.pk}, which may not grant"
    claimed = Exists(Grant.objects.filter(entry=OuterRef("pk")))
    entries = Entry.objects.filter(BY_OPERATOR, ~claimed, reason__in=[Reason.PAYMENT, Reason.PAYMENT_REVERSAL])
    for entry in entries.iterator():
        yield f"entry {entry.pk} of {entry.amount:+} belongs to no grant"
