"""The threads that run requests, and which of them a request gets."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error as DatabaseError
from django.db import connections
from django.urls import URLResolver, get_resolver

from collection.core.pools import CALLS_PER_ISSUER, PARALLEL_HASHES, Pool
from collection.core.throttling import household

from ..api.middleware import API_PREFIX
from ..api.proxies import forwarded_address
from .asgi import Scope, header
from .cores import use_all_cores
from .gil import short_switch_interval

# More threads would only contend for the GIL. These are enough to keep it busy while some wait for the database.
GAME_THREADS = 4


class RequestPool:
    """Threads that serve addresses in turn, and the tokens at each address in turn.

    So a client with many requests waits behind only its own. Tokens alone would not do: anyone can make them up.
    A pool for `quick` requests keeps its database connections. Any other gives way to those while it works.
    """

    def __init__(self, name: str, threads: int, *, quick: bool = False) -> None:
        self._name, self._unstarted, self._quick = name, threads, quick
        self._lock = threading.Lock()
        self._waiting: dict[str, dict[str, deque[Callable[[], None]]]] = {}  # each in the order of the turns
        self._arrivals: queue.SimpleQueue[None] = queue.SimpleQueue()

    def submit(self, address: str, token: str, work: Callable[[], None]) -> None:
        """Called on the event loop. `work` must not raise."""
        with self._lock:
            self._waiting.setdefault(address, {}).setdefault(token, deque()).append(work)
        self._arrivals.put(None)
        if self._unstarted:
            self._unstarted -= 1
            threading.Thread(target=self._serve, name=self._name, daemon=True).start()

    def _serve(self) -> None:
        if not self._quick:
            use_all_cores()
        while True:
            self._arrivals.get()
            work = self._next()
            if self._quick:
                work()
                continue
            with short_switch_interval():
                work()
            with suppress(DatabaseError):
                connections.close_all()

    def _next(self) -> Callable[[], None]:
        with self._lock:
            address = next(iter(self._waiting))
            tokens = self._waiting.pop(address)
            token = next(iter(tokens))
            waiting = tokens.pop(token)
            if len(waiting) > 1:
                tokens[token] = waiting
            if tokens:
                self._waiting[address] = tokens
            return waiting.popleft()


class Pools:
    def __init__(self) -> None:
        self._game = RequestPool("game", GAME_THREADS, quick=True)
        self._pages = RequestPool("pages", 2, quick=True)
        self._admin = RequestPool("admin", 4)
        self._png = RequestPool("png", 1)
        named = {
            Pool.PASSWORDS: RequestPool("passwords", PARALLEL_HASHES + 1),
            Pool.EXPORTS: RequestPool("exports", 3),
            Pool.PROVIDERS: RequestPool("providers", 8),
            # Some are free even while every issuer hangs.
            Pool.ISSUERS: RequestPool("issuers", CALLS_PER_ISSUER * len(settings.OIDC_PROVIDERS) + 4),
        }
        self._by_route = {route: named[pool] for route, pool in _declared(get_resolver(), "/")}
        self._by_route["POST", "/admin/login"] = named[Pool.PASSWORDS]
        # Liveness touches no database, so its thread is free even while every other one hangs.
        self._by_route["GET", "/healthz"] = RequestPool("liveness", 1)
        self._by_route["GET", "/readyz"] = RequestPool("readiness", 1, quick=True)

    def submit(self, scope: Scope, work: Callable[[], None]) -> None:
        path, method = scope["path"], scope["method"].replace("HEAD", "GET")
        pool = self._by_route.get((method, path.removesuffix("/"))) or self._by_path(path)
        pool.submit(client_address(scope), header(scope, b"authorization"), work)

    def _by_path(self, path: str) -> RequestPool:
        if path.startswith(API_PREFIX):
            return self._game
        if path.startswith("/art/") and path.endswith(".png"):
            return self._png
        return self._admin if path.startswith("/admin") else self._pages


def client_address(scope: Scope) -> str:
    """The address that the rate limits go by."""
    address = scope["client"][0] if scope.get("client") else ""
    if settings.PROXY_COUNT:
        lines = (value.decode("latin-1") for name, value in scope["headers"] if name == b"x-forwarded-for")
        address = forwarded_address(",".join(lines)) or address
    with suppress(ValueError):  # another server may give something that is no address
        return household(address)
    return address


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
