from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, OuterRef, Subquery, Sum, Window
from django.db.models.functions import Coalesce

from collection.core.batches import in_batches
from collection.core.progress import report_progress

from .models import Entry, Reason, Wallet


class Posting(NamedTuple):
    """What a ledger entry says, or should say."""

    player_id: UUID | None
    cause: str
    amount: int


def missing_entries(reason: Reason, due: Iterable[Posting]) -> set[Posting]:
    """Those of a batch that the ledger lacks."""
    expected = set(due)
    entries = Entry.objects.filter(reason=reason, cause__in=[posting.cause for posting in expected])
    return expected.difference(entries.values_list("player", "cause", "amount"))


def unexplained_entries(reason: Reason, explain: Callable[[list[Posting]], Iterable[Posting]]) -> Iterator[Posting]:
    """The entries that nothing accounts for. `explain` gets a batch of entries, and looks up what was due."""
    for rows in in_batches(Entry.objects.filter(reason=reason).values_list("player", "cause", "amount")):
        posted = [Posting(*row) for row in rows]
        yield from set(posted).difference(explain(posted))


def audit_ledger() -> Iterator[str]:
    """Balances equal their entries."""
    report_progress("Adding up the ledger")
    entries = Entry.objects.filter(player=OuterRef("player")).values("player")
    wallets = Wallet.objects.annotate(
        total=Coalesce(Subquery(entries.annotate(total=Sum("amount")).values("total")), 0)
    )
    for wallet in wallets.exclude(balance=F("total")).iterator():
        yield f"player {wallet.pk} has a balance of {wallet.balance}, but entries that add up to {wallet.total}"

    running = Entry.objects.annotate(total=Window(Sum("amount"), partition_by="player", order_by="id"))
    for entry in running.exclude(balance_after=F("total")).iterator():
        yield f"entry {entry.pk} ends at {entry.balance_after}, but the ledger stands at {entry.total} there"

    for player_id in Entry.objects.filter(player__wallet=None).values_list("player", flat=True).distinct().iterator():
        yield f"player {player_id} has entries but no wallet"
