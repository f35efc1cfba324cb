"""One attempt at a request to a server on loopback."""

import http.client
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

PATIENCE = 120  # seconds that anything may take, a restart included


class Broken(Exception):
    """The site did what it promises never to do."""


class Answer(NamedTuple):
    status: int
    body: Any
    headers: http.client.HTTPMessage

    @property
    def is_unavailable(self) -> bool:
        return self.status == 503 and self.body["code"] == "unavailable" and "Retry-After" in self.headers

    @property
    def asks_to_wait(self) -> bool:
        limited = self.status == 429 and self.body["code"] == "rate_limited" and "Retry-After" in self.headers
        return limited or self.is_unavailable


def send(port: int, method: str, path: str, body: bytes | None = None, headers: Mapping[str, str] = {}) -> Answer:
    """One attempt."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE / 2)
    try:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        content = response.read()
    finally:
        connection.close()
    if "Content-Length" not in response.headers and not content and response.status != 204:
        raise http.client.IncompleteRead(content)
    try:
        return Answer(response.status, json.loads(content or "null"), response.headers)
    except ValueError:
        raise Broken(f"{method} {path} answered {response.status} with {content[:200]!r}") from None
