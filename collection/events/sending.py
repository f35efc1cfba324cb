from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction

from collection.core.backends import get_backend


class Event(NamedTuple):
    """Either a match is at a new version, or tokens have ended and their streams must be closed."""

    players: Sequence[str]
    match: str = ""
    version: int = 0
    ended_tokens: Sequence[str] = ()  # digests


def publish_on_commit(event: Event) -> None:
    """The back end passes the event to `hub.deliver` in every web process."""
    transaction.on_commit(lambda: get_backend().publish(event), robust=True)


def close_streams(player_id: UUID, digests: list[str], **kwargs: Any) -> None:
    publish_on_commit(Event([str(player_id)], ended_tokens=digests))
