"""The event streams that are open on this process."""

import asyncio
import threading
from collections.abc import Iterable, Mapping, Sequence

from .sending import Event, Topic, Versions

MAX_STREAMS = 8  # of one player
HEARTBEAT_SECONDS = 10
HEARTBEAT = b": heartbeat\n\n"

# The ASGI scope has a list under this key. The view puts its listener there for the server to stream from.
SCOPE_KEY = "morigard.listeners"


def encode_events(versions: Mapping[tuple[str, str], int]) -> bytes:
    """The keys are a topic and an id."""
    return "".join(
        f'event: {topic}\ndata: {{"id": "{id}", "version": {version}}}\n\n' for (topic, id), version in versions.items()
    ).encode()


class Listener:
    """One open stream. It keeps only the latest version of each thing, so a slow client costs no more memory.

    Once it is in the hub, it is changed only on the event loop.
    """

    __slots__ = ("_closed", "_unsent", "_woken", "player", "present", "sent", "token", "topics")

    def __init__(
        self, player: str, token: str, *, topics: Sequence[Topic] = (Topic.MATCH,), present: bool = True
    ) -> None:
        self.player = player
        self.token = token  # its digest
        self.present = present  # whether the open stream shows that the player is there
        self.topics = topics
        self.sent: dict[str, Versions] = {topic: {} for topic in topics}
        self._unsent: dict[tuple[str, str], int] = {}
        self._closed = False
        self._woken = asyncio.Event()

    def notify(self, topic: str, id: str, version: int) -> None:
        if topic in self.sent and version > self.sent[topic].get(id, 0):
            self.sent[topic][id] = self._unsent[topic, id] = version
            self.wake()

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self._closed = True
        self.wake()

    async def next_chunk(self) -> bytes | None:
        """Wait until there is something to send. None ends the stream."""
        await self._woken.wait()
        self._woken.clear()
        unsent, self._unsent = self._unsent, {}
        return None if self._closed else encode_events(unsent) or HEARTBEAT


class Hub:
    """Any thread may call it, except where a method says otherwise."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: dict[str, tuple[Listener, ...]] = {}
        self._departed: set[str] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = False

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for listener in self.listeners():
                listener.wake()

    def admit(self, listener: Listener) -> bool:
        with self._lock:
            others = self._listeners.get(listener.player, ())
            if len(others) >= MAX_STREAMS:
                return False
            self._listeners[listener.player] = (*others, listener)
            if self._closing:
                listener.close()
            return True

    def dismiss(self, listener: Listener) -> None:
        with self._lock:
            if others := tuple(other for other in self._listeners.pop(listener.player) if other is not listener):
                self._listeners[listener.player] = others
            if listener.present:
                self._departed.add(listener.player)

    def listeners(self) -> list[Listener]:
        with self._lock:
            return [listener for listeners in self._listeners.values() for listener in listeners]

    def pop_connected_players(self) -> set[str]:
        """The players whose streams have shown them to be present since this was last asked."""
        with self._lock:
            departed, self._departed = self._departed, set()
        return departed | {listener.player for listener in self.listeners() if listener.present}

    def deliver(self, event: Event) -> None:
        if self._loop and any(player in self._listeners for player in event.players):
            self._loop.call_soon_threadsafe(self._deliver, event)

    def _deliver(self, event: Event) -> None:
        for player in event.players:
            for listener in self._listeners.get(player, ()):
                if listener.token in event.ended_tokens:
                    listener.close()
                else:
                    listener.notify(event.topic, event.id, event.version)

    def sync(self, topic: Topic, stored: Iterable[tuple[Listener, Versions]]) -> None:
        """Send each listener the stored versions that it has missed. It forgets the topic's other ids."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._sync, topic, stored)

    @staticmethod
    def _sync(topic: Topic, stored: Iterable[tuple[Listener, Versions]]) -> None:
        for listener, versions in stored:
            for id, version in versions.items():
                listener.notify(topic, id, version)
            listener.sent[topic] = {id: sent for id, sent in listener.sent[topic].items() if id in versions}

    def close(self, listeners: Iterable[Listener]) -> None:
        if self._loop:
            for listener in listeners:
                self._loop.call_soon_threadsafe(listener.close)

    def close_all(self) -> None:
        """On the event loop only."""
        self._closing = True
        for listener in self.listeners():
            listener.close()


hub = Hub()
