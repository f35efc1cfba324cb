"""Boosters by set. They are found through the ledger and the claims, which spares a purchase one more index."""

from collections import Counter

from boosters.models import Booster
from collection.core.batches import BATCH_SIZE, batched
from collection.inbox.models import Claim
from collection.wallet.models import Entry, Reason

from ..models import Counts
from .days import Day, staff


def count_boosters(day: Day) -> Counts:
    counts: Counts = Counter()
    entries = Entry.objects.filter(day.has("created_at")).exclude(player__in=staff())
    causes = (cause for reason, cause in entries.values_list("reason", "cause").iterator() if reason == Reason.BOOSTER)
    for ids in batched(causes, BATCH_SIZE):
        for code, price, regular in Booster.objects.filter(pk__in=ids).values_list("set", "price", "regular_price"):
            counts[code, "regular" if regular is None else "discounted"] += 1
            counts[code, "coins"] += price
            counts[code, "discounts"] += (regular or price) - price

    claims = Claim.objects.filter(day.has("created_at")).exclude(player__in=staff())
    for gift_set, given in claims.values_list("message__card_set", "boosters").iterator():
        counts[gift_set, "given"] += len(given)
    return counts
