"""The threads that run requests, and which of them a request gets."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error as DatabaseError
from django.db import connections
from django.urls import URLResolver, get_resolver

from collection.core.pools import PARALLEL_HASHES, Pool

from ..api.middleware import API_PREFIX
from .asgi import Scope, header

# More threads would only contend for the GIL. These are enough to keep it busy while some wait for the database.
GAME_THREADS = 4


class RequestPool:
    """Threads that serve their callers in turn, so that a caller with many requests waits behind only its own."""

    def __init__(self, name: str, threads: int, *, keeps_connections: bool = False) -> None:
        self._name, self._unstarted, self._keeps_connections = name, threads, keeps_connections
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, deque[Callable[[], None]]] = {}  # in the order of the callers' turns
        self._arrivals: queue.SimpleQueue[None] = queue.SimpleQueue()

    def submit(self, caller: Hashable, work: Callable[[], None]) -> None:
        """Called on the event loop. `work` must not raise."""
        with self._lock:
            self._waiting.setdefault(caller, deque()).append(work)
        self._arrivals.put(None)
        if self._unstarted:
            self._unstarted -= 1
            threading.Thread(target=self._serve, name=self._name, daemon=True).start()

    def _serve(self) -> None:
        while True:
            self._arrivals.get()
            self._next()()
            if not self._keeps_connections:
                with suppress(DatabaseError):
                    connections.close_all()

    def _next(self) -> Callable[[], None]:
        with self._lock:
            caller = next(iter(self._waiting))
            waiting = self._waiting.pop(caller)
            if len(waiting) > 1:
                self._waiting[caller] = waiting
            return waiting.popleft()


class Pools:
    def __init__(self) -> None:
        self._game = RequestPool("game", GAME_THREADS, keeps_connections=True)
        self._pages = RequestPool("pages", 2, keeps_connections=True)
        self._admin = RequestPool("admin", 4)
        named = {
            Pool.PASSWORDS: RequestPool("passwords", PARALLEL_HASHES + 1),
            Pool.EXPORTS: RequestPool("exports", 3),
            Pool.PROVIDERS: RequestPool("providers", 8),
        }
        self._passwords = named[Pool.PASSWORDS]
        self._by_route = {route: named[pool] for route, pool in _declared(get_resolver(), "/")}
        self._by_route["POST", "/admin/login"] = self._passwords
        # Liveness touches no database, so its thread is free even while every other one hangs.
        self._by_route["GET", "/healthz"] = RequestPool("liveness", 1)
        self._by_route["GET", "/readyz"] = RequestPool("readiness", 1, keeps_connections=True)

    def submit(self, scope: Scope, work: Callable[[], None]) -> None:
        path, method = scope["path"], scope["method"].replace("HEAD", "GET")
        pool = self._by_route.get((method, path.removesuffix("/")))
        if pool is None:
            pool = (
                self._game if path.startswith(API_PREFIX) else self._admin if path.startswith("/admin") else self._pages
            )
        # Anyone can make tokens up, and signing in ignores them.
        token = pool is not self._passwords and header(scope, b"authorization")
        pool.submit(token or _address(scope), work)


def _address(scope: Scope) -> Hashable:
    if settings.PROXY_COUNT:
        return header(scope, b"x-forwarded-for").split(",")[-settings.PROXY_COUNT :][0]
    return scope.get("client") and scope["client"][0]


def _declared(resolver: URLResolver, prefix: str) -> Iterator[tuple[tuple[str, str], Pool]]:
    """The method and path of every handler that has `@runs_in`."""
    for entry in resolver.url_patterns:
        path = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _declared(entry, path)
            continue
        view: Any = entry.callback
        for method in ("get", "post", "put", "patch", "delete"):
            if pool := getattr(
                getattr(getattr(view, "view_class", None), method, None), "pool", getattr(view, "pool", None)
            ):
                if set(path) & set("<(^$"):
                    raise ImproperlyConfigured(f"@runs_in needs a plain path, and {path} is a pattern.")
                yield (method.upper(), path.removesuffix("/")), pool
