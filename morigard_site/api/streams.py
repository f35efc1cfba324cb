"""Brings a web process's open streams up to date from the database.

So a lost event does no harm, and a change for many players, such as a release, needs no event at all.
"""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from knox.models import AuthToken

from collection.catalog import events as catalog
from collection.core.batches import batched
from collection.events.hub import Listener, hub
from collection.events.sending import Topic, Versions
from collection.inbox import events as inbox
from collection.wallet import events as wallet
from matches.api import streams as matches

BATCH = 500


class Source(NamedTuple):
    """The functions that read one topic's versions."""

    current: Callable[[Collection[UUID]], dict[UUID, Versions]]  # by player; it may leave out what has long been still
    opening: Callable[[UUID], Versions] | None = None  # what a player's stream begins with, if not `current`
    # One cheap read, whose result changes whenever the topic has changed for many players at once.
    marker: Callable[[], object] | None = None


SOURCES = {
    Topic.MATCH: Source(matches.current_versions, matches.opening_versions),
    Topic.CHALLENGE: Source(matches.challenge_versions),
    Topic.WALLET: Source(wallet.current_versions),
    Topic.INBOX: Source(inbox.current_versions, inbox.opening_versions, marker=inbox.last_announcement),
    Topic.CATALOG: Source(catalog.current_versions, marker=catalog.live_version),
}

_markers: dict[Topic, object] = {}


def begin_stream(listener: Listener) -> None:
    for topic in listener.topics:
        if opening := SOURCES[topic].opening:
            hub.sync(topic, [(listener, opening(UUID(listener.player)))])
        else:
            _send_current(topic, [listener])


def catch_up() -> None:
    """Close the streams whose tokens have ended, and send the others the versions that they have missed."""
    listeners = hub.listeners()
    for batch in batched(listeners, BATCH):
        tokens = AuthToken.objects.filter(pk__in={listener.token for listener in batch})
        live = set(tokens.filter(expiry__gt=timezone.now(), user__banned_at=None).values_list("pk", flat=True))
        hub.close([listener for listener in batch if listener.token not in live])
    for topic in SOURCES:
        _send_current(topic, _following(topic, listeners))


def watch_markers() -> None:
    """Send a change for many players without waiting for the next `catch_up`."""
    listeners = hub.listeners()
    for topic, source in SOURCES.items():
        following = _following(topic, listeners)
        if source.marker and following and (marker := source.marker()) != _markers.get(topic):
            _send_current(topic, following)
            _markers[topic] = marker


def _following(topic: Topic, listeners: Iterable[Listener]) -> list[Listener]:
    return [listener for listener in listeners if topic in listener.topics]


def _send_current(topic: Topic, listeners: list[Listener]) -> None:
    if listeners:
        versions = SOURCES[topic].current({UUID(listener.player) for listener in listeners})
        for batch in batched(listeners, BATCH):
            hub.sync(topic, [(listener, versions.get(UUID(listener.player), {})) for listener in batch])
