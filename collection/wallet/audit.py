from collections.abc import Iterator

from django.db.models import F, OuterRef, Subquery, Sum, Window
from django.db.models.functions import Coalesce

from .models import Entry, Wallet


def audit_ledger() -> Iterator[str]:
    """Balances equal their entries."""
    entries = Entry.objects.filter(player=OuterRef("player")).values("player")
    wallets = Wallet.objects.annotate(
        total=Coalesce(Subquery(entries.annotate(total=Sum("amount")).values("total")), 0)
    )
    for wallet in wallets.exclude(balance=F("total")):
        yield f"player {wallet.pk} has a balance of {wallet.balance}, but entries that add up to {wallet.total}"

    running = Entry.objects.annotate(total=Window(Sum("amount"), partition_by="player", order_by="id"))
    for entry in running.exclude(balance_after=F("total")):
        yield f"entry {entry.pk} ends at {entry.balance_after}, but the ledger stands at {entry.total} there"

    for player_id in Entry.objects.filter(player__wallet=None).values_list("player", flat=True).distinct():
        yield f"player {player_id} has entries but no wallet"
