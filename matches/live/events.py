from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal, receiver

from collection.accounts.tokens import tokens_ended

# Sent with `event`, after commit. The project carries it to the hubs of its web processes.
event_sent = Signal()


class Event(NamedTuple):
    """Either a match is at a new version, or tokens have ended and their streams must too."""

    players: Sequence[str]
    match: str = ""
    version: int = 0
    ended_tokens: Sequence[str] = ()  # digests


def send(event: Event) -> None:
    transaction.on_commit(lambda: event_sent.send(Event, event=event), robust=True)


@receiver(tokens_ended)
def _close_streams(player_id: UUID, digests: list[str], **_others: Any) -> None:
    send(Event([str(player_id)], ended_tokens=digests))
