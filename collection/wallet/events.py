"""The `wallet` topic. A wallet's id is its player's, and its version is the id of its newest entry."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Subquery

from collection.core.batches import BATCH_SIZE, batched
from collection.events.sending import Event, Topic, Versions, publish

from .models import Entry, Wallet

_NEWEST_ENTRY = Subquery(Entry.objects.filter(player=OuterRef("player")).order_by("-id").values("id")[:1])


def publish_entry(entry: Entry) -> None:
    """The event is made after the commit, because an entry whose insert is held back has no id yet."""
    player = str(entry.player_id)
    transaction.on_commit(lambda: publish(Event([player], Topic.WALLET, player, entry.pk)), robust=True)


def current_versions(players: Collection[UUID]) -> dict[UUID, Versions]:
    return {
        player: {str(player): newest or 0}
        for batch in batched(players, BATCH_SIZE)
        for player, newest in Wallet.objects.filter(player__in=batch).values_list("player", _NEWEST_ENTRY)
    }
