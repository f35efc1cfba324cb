"""Requests to an issuer, limited in time, size and number, so that a slow issuer holds few threads."""

import logging
import threading
import time
from concurrent.futures import Future
from typing import Any, NamedTuple

import orjson
import requests
from django.utils.translation import gettext_lazy as _

from collection.core.json import Json
from collection.core.pools import CALLS_PER_ISSUER
from collection.core.refusals import Unavailable

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3.0
# Nobody waits behind a call that has already taken this long.
MAX_WAIT_SECONDS = 1.0
MAX_ANSWER_BYTES = 256 * 1024


class IssuerUnavailable(Unavailable):
    default_detail = _("The sign-in provider does not answer just now. Try again in a moment.")
    wait = 5


class Answer(NamedTuple):
    status: int
    body: Json


class Slots:
    """A semaphore that raises instead of waiting, once its oldest holder has had it for `MAX_WAIT_SECONDS`."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._freed = threading.Condition()
        self._taken_at: list[float] = []

    def take(self) -> float:
        """Return what `free` needs."""
        with self._freed:
            while len(self._taken_at) >= self._count:
                if (wait := self._taken_at[0] + MAX_WAIT_SECONDS - time.monotonic()) <= 0:
                    raise IssuerUnavailable
                self._freed.wait(wait)
            self._taken_at.append(time.monotonic())
            return self._taken_at[-1]

    def free(self, slot: float) -> None:
        with self._freed:
            self._taken_at.remove(slot)
            self._freed.notify_all()


class Caller:
    """Makes one issuer's calls."""

    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._slots = Slots(CALLS_PER_ISSUER)

    def call(self, method: str, url: str, **options: Any) -> Answer:
        """Runs on a thread of its own, because the time-out of `requests` limits each read and not the whole call."""
        slot = self._slots.take()
        outcome: Future[Answer] = Future()

        def work() -> None:
            try:
                outcome.set_result(_request(method, url, options))
            except Exception as error:
                outcome.set_exception(error)
            finally:
                self._slots.free(slot)

        threading.Thread(target=work, name="issuer-call", daemon=True).start()
        try:
            return outcome.result(TIMEOUT_SECONDS)
        except (OSError, ValueError) as error:
            raise self.failure(f"{url}: {str(error) or 'no answer in time'}") from None

    def failure(self, cause: str) -> IssuerUnavailable:
        logger.warning("Sign-in with %s is unavailable: %s", self._issuer, cause)
        return IssuerUnavailable()


def _request(method: str, url: str, options: dict[str, Any]) -> Answer:
    content = bytearray()
    with requests.request(method, url, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True, **options) as got:
        for chunk in got.iter_content(16 * 1024):
            content += chunk
            if len(content) > MAX_ANSWER_BYTES:
                raise ValueError(f"the answer is over {MAX_ANSWER_BYTES} bytes")
    if got.status_code not in (200, 400, 401):  # OAuth's own errors come with the last two
        raise ValueError(f"the answer has status {got.status_code}")
    if not isinstance(body := orjson.loads(content), dict):
        raise ValueError("the answer is not a JSON object")
    return Answer(got.status_code, body)
