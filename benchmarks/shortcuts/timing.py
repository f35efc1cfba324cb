"""Runs inside a site and calls its ASGI application, with no HTTP server. The variants take turns."""

import asyncio
import json
import random
import secrets
import statistics
import time
from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from django.db import transaction

from collection.core.batches import BATCH_SIZE
from collection.draws.models import Secret
from morigard_site.asgi import application
from morigard_site.backoffice.backups import rewinding
from morigard_site.sqlite.base import DatabaseWrapper as SqliteDatabase

from ..clones import Original, cloned_id, cloned_token
from .undoing import patches


async def _seconds(path: str, token: str, body: object = None) -> float:
    content, sent = b"" if body is None else json.dumps(body).encode(), []
    headers = {"host": "localhost", "authorization": f"Bearer {token}", "content-length": str(len(content))}
    headers |= {"content-type": "application/json"}
    if path == "boosters":
        headers["idempotency-key"] = secrets.token_hex()
    scope = {"type": "http", "method": "POST" if content else "GET", "path": f"/api/v1/{path}", "query_string": b""}
    scope |= {"http_version": "1.1", "scheme": "http", "server": ("localhost", 80), "client": ("127.0.0.1", 1)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    arriving: asyncio.Queue[Any] = asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": content})

    async def send(message: Any) -> None:
        sent.append(message)

    began = time.perf_counter()
    await application(scope, arriving.get, send)
    assert sent[0]["status"] < 300, sent
    return time.perf_counter() - began


def _requests(original: Original, pair: int) -> list[tuple[str, str, object]]:
    seat, card, sector = original["moves"][0]
    token = cloned_token(original["tokens"][seat], pair)
    return [
        ("collection", token, None),
        ("boosters", token, {"price": 100}),
        (f"boosters/{cloned_id(original['sealed'][seat], pair)}/open", token, {"nonce": "n"}),
        (f"matches/{cloned_id(original['match'], pair)}/moves", token, {"card": card, "sector": sector, "ply": 0}),
    ]


def compare_routes(original: Original, pairs: int) -> dict[str, list[float]]:
    variants = {"": [], **patches(application.application.application)}  # type: ignore[attr-defined]
    times: dict[str, list[list[float]]] = {name: [[], [], [], []] for name in variants}
    # In a fixed order, each variant would always follow the same other one, and get the same thread.
    chance = random.Random(1)

    async def main() -> None:
        for route in range(4):
            for pair in range(1, pairs + 1):
                name = chance.choice(list(variants))
                with ExitStack() as undone:
                    for each in variants[name]:
                        undone.enter_context(each)
                    await _seconds(*_requests(original, pair)[0])  # so that no variant starts on the last one's caches
                    times[name][route].append(await _seconds(*_requests(original, pair)[route]))

    asyncio.run(main())
    medians = {name: list(map(statistics.median, routes)) for name, routes in times.items()}
    usual = medians.pop("")
    return {name: [mine / theirs for mine, theirs in zip(row, usual, strict=True)] for name, row in medians.items()}


def compare_sqlite(original: Original, pairs: int) -> list[float]:
    """The 99th percentile in milliseconds, with the writers' queue and without."""

    async def p99() -> float:
        async def buy(numbers: Iterable[int]) -> list[float]:
            return [await _seconds(*_requests(original, pair)[1]) for pair in numbers]

        shared = iter([*range(1, pairs + 1)] * 3)
        times = [seconds for some in await asyncio.gather(*(buy(shared) for _ in range(8))) for seconds in some]
        return 1000 * statistics.quantiles(times, n=100)[-1]

    queued = asyncio.run(p99())
    with patch.object(SqliteDatabase, "acquire_write_lock", lambda database: None):
        return [queued, asyncio.run(p99())]


@transaction.atomic
def compare_rewinding() -> float:
    began = time.perf_counter()
    rewinding._replace_unused_secrets()
    plain = time.perf_counter() - began
    unused = [
        Secret(pk=pk, value=secrets.token_hex(32))
        for pk in Secret.objects.filter(used_for=None).values_list("pk", flat=True)
    ]
    Secret.objects.bulk_update(unused, ["value"], batch_size=BATCH_SIZE)
    return (time.perf_counter() - began - plain) / plain
