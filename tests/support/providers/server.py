"""What the stand-ins for the providers share: a loopback HTTP server that can be told to misbehave."""

import json
import threading
from collections import deque
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tests.support.http_server import LoopbackServer, QuietHandler


class Call(NamedTuple):
    method: str
    path: str
    query: dict
    headers: object
    body: bytes


class StandIn(LoopbackServer):
    """`faults` are dealt to the next requests, one each, and then `outage` to all. A fault is one of:

    a status      answer with it and do nothing
    "lost"        do the work, then answer 500
    "silent"      do the work, and answer only once `released` is set
    "trickle"     do the work, and send the answer a byte at a time
    "hang up"     close the connection
    "garbage"     answer 200 with a page of HTML
    """

    def __init__(self):
        super().__init__(_Handler)
        self.calls, self.faults, self.outage = [], deque(), None
        self.checkouts, self.keys = {}, {}
        self.headers = {}  # added to every answer
        self.refusal = None  # if set, the reason why the account can open no checkout
        self.released, self.holding = threading.Event(), threading.Semaphore(0)
        self._lock = threading.Lock()

    def __exit__(self, *exception):
        self.released.set()
        super().__exit__(*exception)

    def take(self, call):
        with self._lock:
            self.calls.append(call)
            fault = self.faults.popleft() if self.faults else self.outage
            if fault in ("hang up", "garbage"):
                return fault, 200, b"<html>Bad gateway</html>"
            status, body = self.error(fault, "fault") if isinstance(fault, int) else self.answer(call)
            if fault == "lost":
                status, body = self.error(500, "fault")
            return fault, status, json.dumps(body).encode()

    def once(self, key, request, create):
        """Idempotency, as both providers have it."""
        if key not in self.keys:
            self.keys[key] = request, json.dumps(create())
        first, answer = self.keys[key]
        return (
            (200, json.loads(answer))
            if first == request
            else self.error(400, "key_reused", "The key was used with other data")
        )

    def checkout_of(self, payment):
        url = payment["checkout_url"] if isinstance(payment, dict) else payment.checkout_url
        return self.checkouts[url.rpartition("/")[2]]

    def notify(self, client, event):
        body, headers = self.delivery(event)
        return client.post(f"/webhooks/{self.name}", body, **headers)


class _Handler(QuietHandler):
    def respond(self, body):
        stand_in, url = self.server, urlsplit(self.path)
        fault, status, content = stand_in.take(
            Call(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
        )
        if fault == "hang up":
            return
        if fault == "silent":
            stand_in.holding.release()
            stand_in.released.wait()
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            for name, value in stand_in.headers.items():
                self.send_header(name, value)
            self.end_headers()
            while fault == "trickle" and len(content) > 1 and not stand_in.released.wait(0.1):
                self.wfile.write(content[:1])
                content = content[1:]
            self.wfile.write(content)
