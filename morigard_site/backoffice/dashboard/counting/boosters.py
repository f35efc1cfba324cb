"""Boosters by set. A day's sales are found through the ledger, which spares a purchase one more index."""

from collections import Counter

from boosters.models import Booster
from collection.core.batches import BATCH_SIZE, batched
from collection.wallet.models import Entry, Reason

from ..models import Counts
from .days import Day, staff


def count_boosters(day: Day) -> Counts:
    counts: Counts = Counter()
    entries = Entry.objects.filter(day.has("created_at")).exclude(player__in=staff())
    causes = (cause for reason, cause in entries.values_list("reason", "cause").iterator() if reason == Reason.BOOSTER)
    for ids in batched(causes, BATCH_SIZE):
        for code, price in Booster.objects.filter(pk__in=ids).values_list("set", "price"):
            counts[code, "regular"] += 1
            counts[code, "coins"] += price
    return counts
