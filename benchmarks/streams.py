"""What 2,000 idle event streams cost one process, and how soon a move reaches the opponent's stream."""

import asyncio
import resource
import statistics
import time
from pathlib import Path

import uvloop

from .clones import Original, cloned_id, cloned_token
from .load import Connection, request
from .servers import Server, call, cpu_seconds, megabytes, sandbox

STREAMS = 2000
MOVES = 300
SETTLING_SECONDS = 12  # long enough for a heartbeat, and for the server to check its streams twice
IDLE_SECONDS = 30  # a whole number of heartbeats and of checks

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


async def _listen(port: int, token: str) -> Stream:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request("/api/v1/events", token))
    if not (head := await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200"):
        raise AssertionError(head)
    return reader, writer


async def _move(connection: Connection, original: Original, pair: int, opponent: Stream) -> float:
    """Seconds from sending a pair's first move until the opponent's stream has told of it."""
    seat, card, sector = original["moves"][0]
    match = cloned_id(original["match"], pair)
    move = {"card": card, "sector": sector, "ply": 0}
    token = cloned_token(original["tokens"][seat], pair)
    version = (await connection.exchange(request(f"/api/v1/matches/{match}", token))).json()["version"] + 1
    message = request(f"/api/v1/matches/{match}/moves", token, move)
    began = time.perf_counter()
    answering = asyncio.create_task(connection.exchange(message))
    await opponent[0].readuntil(f'{{"id": "{match}", "version": {version}}}'.encode())
    seconds = time.perf_counter() - began
    if (answer := await answering).json()["version"] != version:
        raise AssertionError(answer)
    return seconds


async def _measure(setup: str, original: Original, listened: Server, moved_on: Server) -> None:
    waiting_seat = 1 - original["moves"][0][0]
    tokens = [cloned_token(original["tokens"][waiting_seat], pair) for pair in range(1, STREAMS + 1)]
    # So that every thread and its connection is there before memory is first read.
    for _reader, writer in await asyncio.gather(*(_listen(listened.port, token) for token in tokens[:32])):
        writer.close()
    await asyncio.sleep(SETTLING_SECONDS)
    pid = listened.web_pid()
    before = megabytes(pid)
    streams = [await _listen(listened.port, token) for token in tokens]
    await asyncio.sleep(SETTLING_SECONDS)
    each, threads = (megabytes(pid) - before) * 1024 / STREAMS, len(list(Path(f"/proc/{pid}/task").iterdir()))
    used = cpu_seconds(pid)
    await asyncio.sleep(IDLE_SECONDS)
    busy = (cpu_seconds(pid) - used) / IDLE_SECONDS

    connection, delays = Connection(moved_on.port), []
    async with asyncio.timeout(120):
        for pair, stream in enumerate(streams[:MOVES], start=1):
            delays.append(1000 * await _move(connection, original, pair, stream))
            await asyncio.sleep(0.02)
    p99 = statistics.quantiles(delays, n=100)[-1]
    print(
        f"| {setup} | {each:.1f} | {threads} | {busy:.1%} | {statistics.median(delays):.1f} | {p99:.1f} |", flush=True
    )
    for _reader, writer in streams:
        writer.close()


def main() -> None:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * STREAMS), hard))
    print("| Setup | KB a stream | Threads | Of a core, idle | Move to event: p50, ms | p99, ms |\n" + "|---" * 6 + "|")
    with sandbox() as scratch:
        site = scratch.site("embedded")
        original, server = call(site, "population.populate", 2 * STREAMS), scratch.serve(site)
        uvloop.run(_measure("Embedded", original, server, server))
    with sandbox() as scratch:
        scratch.start_postgres()
        site = scratch.scaled_site("scaled", scratch.start_redis())
        original = call(site, "population.populate", 2 * STREAMS)
        scratch.work(site)
        uvloop.run(_measure("Scaled, moving on another server", original, scratch.serve(site), scratch.serve(site)))


if __name__ == "__main__":
    main()
