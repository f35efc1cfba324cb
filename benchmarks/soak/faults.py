"""A site on either back end, and what can befall it. Each fault is over when its function returns."""

import signal
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from redis import Redis

from ..attempts import Broken, send
from ..neighbours.crowd import Crowd
from ..servers import Process, Sandbox, Server, takes_queries, wait_until
from .long_faults import CROWD, age_token_in_postgres, age_token_in_sqlite, fill_disk, invite_neighbours, stop_web_tier

OUTAGE = 1.5  # seconds; longer than the site waits for Redis
DISK_MEGABYTES = 1024

# A request that needs the database and nothing else, and is refused if it gets there.
_PROBE = "GET", "/api/v1/wallet", None, {"Authorization": "Bearer nobody"}

Faults = dict[str, Callable[[], None]]


class Setup(NamedTuple):
    site: dict[str, str]
    servers: list[Server]
    faults: Faults
    long_faults: Faults


def _settings(providers: Iterable[Any]) -> dict[str, str]:
    return {f"MORIGARD_{name}": value for provider in providers for name, value in provider.settings.items()}


def set_up_embedded(sandbox: Sandbox, providers: Mapping[str, Any]) -> Setup:
    disk = sandbox.mount_small_disk("disk", DISK_MEGABYTES)
    site = sandbox.site("disk/embedded", **_settings(providers.values()))
    database, crowd = Path(site["MORIGARD_DATA_DIR"], "morigard.sqlite3"), Crowd(site, CROWD)
    server = sandbox.serve(site)
    faults = {
        "kill the server": partial(_kill, server),
        "kill the server again": partial(_kill, server),
        "hold SQLite's write lock": partial(_lock_sqlite, database),
        "lose the providers' answers": partial(_lose_answers, providers.values()),
    }
    long_faults = {
        "the neighbours": partial(invite_neighbours, crowd, [server]),
        **_full_disk(disk, partial(age_token_in_sqlite, database), [server]),
    }
    return Setup(site, [server], faults, long_faults)


def set_up_scaled(sandbox: Sandbox, providers: Mapping[str, Any]) -> Setup:
    """The worker and the first server go through the pooler, and the second server straight to PostgreSQL."""
    postgres, redis = sandbox.start_postgres(), sandbox.start_redis()
    pooler = sandbox.start_pooler(postgres)
    site = sandbox.scaled_site("scaled", redis) | _settings(providers.values())
    if disk := sandbox.mount_small_disk("disk", DISK_MEGABYTES):
        sandbox.move_database("scaled", disk)
    pooled_url = site["DATABASE_URL"].replace(f":{postgres.port}/", f":{pooler.port}/")
    pooled = site | {"DATABASE_URL": pooled_url, "MORIGARD_DATABASE_POOLER": "transaction"}
    crowd = Crowd(pooled, CROWD)
    worker = sandbox.work(pooled)
    servers = [sandbox.serve(pooled), sandbox.serve(site)]
    faults = {
        "kill the first server": partial(_kill, servers[0]),
        "kill the second server": partial(_kill, servers[1]),
        "kill the worker": partial(_kill_worker, worker),
        "kill PostgreSQL": partial(_kill_database, postgres, servers, pooled_url),
        "kill the pooler": partial(_kill_database, pooler, servers[:1], pooled_url),
        "kill Redis": partial(_kill_redis, redis, servers),
        "freeze Redis": partial(_freeze_redis, redis, servers),
        "wipe Redis": partial(_wipe_redis, redis),
        "lose the providers' answers": partial(_lose_answers, providers.values()),
    }
    long_faults = {
        "the neighbours": partial(invite_neighbours, crowd, servers),
        "stop every server": partial(stop_web_tier, servers),
        **_full_disk(disk, partial(age_token_in_postgres, site["DATABASE_URL"]), servers),
    }
    return Setup(pooled, servers, faults, long_faults)


def _full_disk(disk: Path | None, age_token: Callable[[str], int], servers: Sequence[Server]) -> Faults:
    if disk is None:
        print("SKIPPED: the full disk, since this user may not mount a tmpfs.", flush=True)
        return {}
    return {"fill the disk": partial(fill_disk, disk, age_token, servers)}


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


def _kill_database(database: Server, servers: Sequence[Server], pooled_url: str) -> None:
    """PostgreSQL or its pooler, with the servers that depend on it."""
    database.kill()
    time.sleep(OUTAGE)
    for server in servers:
        if not (answer := send(server.port, *_PROBE)).is_unavailable:
            raise Broken(f"Without its database, a server answered {answer.body}")
        if (probes := [send(server.port, "GET", path).status for path in ("/healthz", "/readyz")]) != [200, 503]:
            raise Broken(f"Without its database, a server's probes answered {probes}")

    def has_started() -> bool:
        with suppress(RuntimeError):  # PostgreSQL refuses until the last of its killed processes has gone
            database.start()
            return True
        return False

    wait_until(has_started)
    wait_until(partial(takes_queries, pooled_url))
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
