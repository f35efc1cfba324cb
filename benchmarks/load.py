"""A closed-loop HTTP load. It shares the cores with what it measures, so it does as little as it can:
requests are made beforehand, and answers are checked afterwards.
"""

import asyncio
import json
import re
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import uvloop

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")


class Timing(NamedTuple):
    seconds: float
    latencies: list[float]

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def milliseconds(self, share: float) -> float:
        return 1000 * sorted(self.latencies)[int(share * (len(self.latencies) - 1))]


class Answer(NamedTuple):
    status: int
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def request(path: str, token: str, body: object = None, **headers: str) -> bytes:
    """A GET, or a POST if there is a body."""
    content = b"" if body is None else json.dumps(body).encode()
    headers = {"Host": "localhost", "Authorization": f"Bearer {token}", **headers}
    if content:
        headers |= {"Content-Type": "application/json", "Content-Length": str(len(content))}
    lines = [
        f"{'POST' if content else 'GET'} {path} HTTP/1.1",
        *(f"{name}: {value}" for name, value in headers.items()),
    ]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Connection:
    """Connects again when the server has closed it, as gunicorn's plain workers do after each answer."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def exchange(self, message: bytes) -> Answer:
        reader, writer = self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await reader.readexactly(int(length[1])) if length else b""
        if b"Connection: close" in head:
            self.close()
        return Answer(int(head[9:12]), body)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


def send_all(port: int, requests: Sequence[bytes], connections: int) -> tuple[Timing, list[Answer]]:
    answers = [Answer(0, b"")] * len(requests)
    latencies = []

    async def work(share: Iterator[tuple[int, bytes]]) -> None:
        connection = Connection(port)
        for number, message in share:
            began = time.perf_counter()
            answers[number] = await connection.exchange(message)
            latencies.append(time.perf_counter() - began)
        connection.close()

    async def main() -> float:
        shared, began = enumerate(requests), time.perf_counter()
        async with asyncio.timeout(300):
            await asyncio.gather(*(work(shared) for _ in range(connections)))
        return time.perf_counter() - began

    return Timing(uvloop.run(main()), latencies), answers
