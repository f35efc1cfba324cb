"""Telling others of a release. The `catalog` topic has one id, and its version is that of the live release."""

from collections.abc import Collection
from uuid import UUID

from django.dispatch import Signal

from collection.events.sending import Topic, Versions

from .models import CatalogState

# Sent with `release` and `player_note`, by language, inside the transaction. MessagingConfig connects to it.
release_published = Signal()


def live_version() -> int:
    """Not the cached one, which may be half a second old."""
    return CatalogState.objects.values_list("live", flat=True).get()


def current_versions(players: Collection[UUID]) -> dict[UUID, Versions]:
    versions: Versions = {Topic.CATALOG: live_version()}
    return dict.fromkeys(players, versions)
