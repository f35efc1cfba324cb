"""The faults that take many seconds, and so strike less often."""

import errno
import os
import random
import shutil
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg

from ..attempts import PATIENCE, Broken, send
from ..neighbours.client import Client, begin_duel
from ..neighbours.crowd import NEIGHBOURS, Crowd, Sizes
from ..servers import Server

# Fewer than in `make neighbours`, since here they all come at once.
CROWD = Sizes(sign_ins=10, exports=4, duels=100, hard_matches=6, advice=4, non_readers=20, uploads=1, seconds=3)
TURN_SECONDS = 22  # well over the 15 s after which the site counts an outage
MAX_WRITES = 2000  # that a full disk may still take, in pages that it holds already


def invite_neighbours(crowd: Crowd, servers: Sequence[Server]) -> None:
    with ThreadPoolExecutor(len(NEIGHBOURS)) as threads:
        visits = {name: threads.submit(act, crowd, random.choice(servers).port) for name, act in NEIGHBOURS.items()}
    if failures := [f"{name}: {error!r}" for name, visit in visits.items() if (error := visit.exception())]:
        raise Broken(f"Among the neighbours, {'; '.join(failures)}")


def stop_web_tier(servers: Sequence[Server]) -> None:
    """For longer than a turn, while the worker lives."""
    pair = Client.guest(servers[0].port), Client.guest(servers[0].port)
    match = begin_duel(*pair, TURN_SECONDS)
    for server in servers:
        server.kill()
    time.sleep(TURN_SECONDS + 2)
    servers[0].start()
    time.sleep(2)  # a sweep or two, now that the site is back
    mover = pair[match["turn"]]
    if (match := mover.look(match))["status"] != "playing" or (match := mover.move(match))["ply"] != 1:
        raise Broken(f"With every server stopped, a duel ended: {match['result']}")
    mover.resign(match)
    for server in servers[1:]:
        server.start()


def fill_disk(disk: Path, age_token: Callable[[str], int], servers: Sequence[Server]) -> None:
    token = Client(servers[0].port).request("/auth/guest", {})["token"]
    wallet, ballast = Client(servers[0].port, token).request("/wallet"), disk / "ballast"
    if age_token(token) != 1:  # so that a read is due to renew it, which is a write
        raise Broken("The reader's token was not found")

    def none_is_ready() -> bool:
        _fill(ballast)
        return _probe(servers, "/readyz") == {503}

    try:
        _write_until_refused(servers[0], ballast)
        _await(none_is_ready, "With a full disk, /readyz stayed ready")
        if (statuses := _probe(servers, "/healthz")) != {200}:
            raise Broken(f"With a full disk, /healthz answered {statuses}")
        for server in servers:
            if (answer := Client(server.port, token).ask("/wallet")).body != wallet:
                raise Broken(f"With a full disk, a read answered {answer.body}")
    finally:
        ballast.unlink(missing_ok=True)
    _await(lambda: _probe(servers, "/readyz") == {200}, "With room on the disk again, /readyz stayed not ready")
    for server in servers:
        Client.guest(server.port)


def age_token_in_sqlite(path: Path, token: str) -> int:
    update = "UPDATE knox_authtoken SET expiry = datetime(expiry, '-1 day') WHERE instr(?, token_key) = 1"
    with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
        aged = database.execute(update, [token]).rowcount
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or writes would go on in the log's old space
    return aged


def age_token_in_postgres(url: str, token: str) -> int:
    update = "UPDATE knox_authtoken SET expiry = expiry - interval '1 day' WHERE starts_with(%s, token_key)"
    with psycopg.connect(url) as database:
        return database.execute(update, [token]).rowcount


def _write_until_refused(server: Server, ballast: Path) -> None:
    for _ in range(MAX_WRITES):
        _fill(ballast)
        if (answer := send(server.port, "POST", "/api/v1/auth/guest")).is_unavailable:
            return
        if answer.status != 201:
            raise Broken(f"With a full disk, a write answered {answer.body}")
    raise Broken("With a full disk, writes were still acknowledged")


def _fill(ballast: Path) -> None:
    """Take whatever is free now. The site may take some of it first, or give some back later."""
    with ballast.open("ab") as file:
        while free := shutil.disk_usage(ballast).free:
            try:
                os.posix_fallocate(file.fileno(), ballast.stat().st_size, max(free // 2, 1))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise


def _probe(servers: Sequence[Server], path: str) -> set[int]:
    return {send(server.port, "GET", path).status for server in servers}


def _await(condition: Callable[[], bool], otherwise: str) -> None:
    deadline = time.monotonic() + PATIENCE / 4
    while not condition():
        if time.monotonic() > deadline:
            raise Broken(otherwise)
        time.sleep(0.2)
