"""A client that does what the API's page tells clients to: it repeats a request, with its key, until it is answered."""

import http.client
import json
import random
import secrets
import threading
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..attempts import PATIENCE, Broken, send

PAUSE = 0.1
REPEATED = 0.1  # the share of answered writes that are sent again, as if the answer had been lost


class Stopped(Exception):
    """The soak was stopped, or has failed elsewhere."""


class RetryingClient:
    """To all of a site's servers. Each attempt goes to any of them."""

    def __init__(self, ports: Sequence[int], stopped: threading.Event) -> None:
        self.ports = ports
        self.tally: Counter[str] = Counter()
        self._stopped = stopped
        self._lock = threading.Lock()

    def get(self, path: str, token: str) -> Any:
        return self.request("GET", path, None, {"Authorization": f"Bearer {token}"})

    def post(self, path: str, body: object, token: str, refusals: Collection[str] = ()) -> Any:
        """The answer, or None after one of the refusals."""
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": secrets.token_hex()}
        request = "POST", path, json.dumps(body).encode(), headers, refusals
        answer = self.request(*request)
        if answer and random.random() < REPEATED:
            self._count("repeated")
            if self.request(*request) != answer:
                raise Broken(f"POST {path} was given two answers for one key")
        return answer

    def request(
        self, method: str, path: str, body: bytes | None, headers: Mapping[str, str], refusals: Collection[str] = ()
    ) -> Any:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if self._stopped.is_set():
                raise Stopped
            try:
                answer = send(random.choice(self.ports), method, f"/api/v1{path}", body, headers)
            except ConnectionRefusedError:
                self._count("refused")
            except (OSError, http.client.HTTPException):
                self._count("cut off")
            else:
                if answer.status < 300:
                    self._count("answered")
                    if "Idempotent-Replayed" in answer.headers:
                        self._count("replayed")
                    return answer.body
                if answer.body["code"] in refusals:
                    return None
                if not answer.asks_to_wait:
                    raise Broken(f"{method} {path} answered {answer.body}")
                self._count("unavailable")
            time.sleep(PAUSE)
        raise Broken(f"{method} {path} was never answered")

    def _count(self, what: str) -> None:
        with self._lock:
            self.tally[what] += 1
