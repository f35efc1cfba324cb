from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction

from collection.core.backends import get_backend

# The versions of one topic's things, by id.
Versions = dict[str, int]


class Topic(StrEnum):
    """morigard_site/api/streams.py names the functions that read each topic's versions from the database."""

    MATCH = "match"
    WALLET = "wallet"
    INBOX = "inbox"
    CATALOG = "catalog"
    CHALLENGE = "challenge"


class Event(NamedTuple):
    """Either something is at a new version, or tokens have ended and their streams must be closed."""

    players: Sequence[str]
    topic: str = ""
    id: str = ""
    version: int = 0
    ended_tokens: Sequence[str] = ()  # digests


def publish(event: Event) -> None:
    """The back end passes the event to `hub.deliver` in every web process. Call it only after the commit."""
    get_backend().publish(event)


def publish_on_commit(event: Event) -> None:
    transaction.on_commit(lambda: publish(event), robust=True)


def close_streams(player_id: UUID, digests: list[str], **kwargs: Any) -> None:
    publish_on_commit(Event([str(player_id)], ended_tokens=digests))
