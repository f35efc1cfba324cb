"""A site in either form, and what can befall it. Each fault is over when its function returns."""

import signal
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis

from ..servers import Process, Sandbox, Server, wait_until
from .line import Broken, send

OUTAGE = 1.5  # seconds; longer than the site waits for Redis

# A request that needs the database and nothing else, and is refused if it gets there.
_PROBE = "GET", "/api/v1/wallet", None, {"Authorization": "Bearer nobody"}


class Stage(NamedTuple):
    site: dict[str, str]
    servers: list[Server]
    faults: dict[str, Callable[[], None]]


def _settings(providers: Iterable[Any]) -> dict[str, str]:
    return {f"MORIGARD_{name}": value for provider in providers for name, value in provider.settings.items()}


def stage_embedded(sandbox: Sandbox, providers: Mapping[str, Any]) -> Stage:
    site = sandbox.site("embedded", **_settings(providers.values()))
    server = sandbox.serve(site)
    faults = {
        "kill the server": partial(_kill, server),
        "kill the server again": partial(_kill, server),
        "hold SQLite's write lock": partial(_lock_sqlite, Path(site["MORIGARD_DATA_DIR"], "morigard.sqlite3")),
        "lose the providers' answers": partial(_lose_answers, providers.values()),
    }
    return Stage(site, [server], faults)


def stage_scaled(sandbox: Sandbox, providers: Mapping[str, Any]) -> Stage:
    postgres, redis = sandbox.start_postgres(), sandbox.start_redis()
    site = sandbox.scaled_site("scaled", redis) | _settings(providers.values())
    worker = sandbox.work(site)
    servers = [sandbox.serve(site), sandbox.serve(site)]
    faults = {
        "kill the first server": partial(_kill, servers[0]),
        "kill the second server": partial(_kill, servers[1]),
        "kill the worker": partial(_kill_worker, worker),
        "kill PostgreSQL": partial(_kill_postgres, postgres, servers),
        "kill Redis": partial(_kill_redis, redis, servers),
        "freeze Redis": partial(_freeze_redis, redis, servers),
        "wipe Redis": partial(_wipe_redis, redis),
        "lose the providers' answers": partial(_lose_answers, providers.values()),
    }
    return Stage(site, servers, faults)


def _kill(process: Process) -> None:
    if process.process.poll() is not None:
        raise Broken(f"{process.log.stem} had ended by itself:\n{process.log.read_text()[-2000:]}")
    process.kill()
    process.start()


def _kill_worker(worker: Process) -> None:
    def starts() -> int:
        return worker.log.read_text().count("serving the queues")

    wait_until(starts)
    before = starts()
    _kill(worker)
    wait_until(lambda: starts() > before)


def _kill_postgres(postgres: Server, servers: Sequence[Server]) -> None:
    postgres.kill()
    time.sleep(OUTAGE)
    for server in servers:
        if not (answer := send(server.port, *_PROBE)).is_unavailable:
            raise Broken(f"Without its database, a server answered {answer.body}")
        if (probes := [send(server.port, "GET", path).status for path in ("/healthz", "/readyz")]) != [200, 503]:
            raise Broken(f"Without its database, a server's probes answered {probes}")

    def has_started() -> bool:
        with suppress(RuntimeError):  # it refuses until the last of its killed processes has gone
            postgres.start()
            return True
        return False

    wait_until(has_started)
    _expect_service(servers, "With the database back")


def _kill_redis(redis: Server, servers: Sequence[Server]) -> None:
    redis.kill()
    time.sleep(OUTAGE)
    _expect_service(servers, "Without Redis")
    redis.start()


def _freeze_redis(redis: Server, servers: Sequence[Server]) -> None:
    redis.signal(signal.SIGSTOP)
    time.sleep(OUTAGE)
    _expect_service(servers, "With Redis frozen")
    redis.signal(signal.SIGCONT)


def _wipe_redis(redis: Server) -> None:
    with Redis("127.0.0.1", redis.port) as client:
        client.flushall()


def _expect_service(servers: Sequence[Server], when: str) -> None:
    """A write, at the first attempt."""
    for server in servers:
        if (answer := send(server.port, "POST", "/api/v1/auth/guest")).status != 201:
            raise Broken(f"{when}, a server answered {answer.body}")


def _lock_sqlite(path: Path) -> None:
    with closing(sqlite3.connect(path, timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        time.sleep(OUTAGE)


def _lose_answers(providers: Iterable[Any]) -> None:
    for provider in providers:
        provider.outage = "lost"
    time.sleep(OUTAGE)
    for provider in providers:
        provider.outage = None
