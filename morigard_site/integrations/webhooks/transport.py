"""One signed POST. It touches no database.

It uses http.client, which follows no redirect and takes no proxy or password from the environment. The time-outs of
the larger libraries apply to each read, so they would let a receiver that drips its answer hold a thread for good.
"""

import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.encoding import iri_to_uri
from standardwebhooks import Webhook as Signer

from ..models import WebhookDelivery

Fault = WebhookDelivery.Fault

CONNECT_SECONDS = 5
TOTAL_SECONDS = 15
MAX_ANSWER_BYTES = 16 * 1024


class Result(NamedTuple):
    http_status: int | None = None
    fault: str = ""  # why there is no status
    retry_after: int = 0  # seconds

    @property
    def succeeded(self) -> bool:
        return self.http_status is not None and 200 <= self.http_status < 300


def post_signed(url: str, secrets: list[str], message_id: str, body: bytes) -> Result:
    now = datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Morigard",
        "Connection": "close",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(Signer(secret).sign(message_id, now, body.decode()) for secret in secrets),
    }
    deadline = time.monotonic() + TOTAL_SECONDS
    try:
        return _post(url, headers, body, deadline)
    except (OSError, HTTPException) as error:
        return Result(fault=Fault.TIMEOUT if time.monotonic() >= deadline else _fault_of(error))


def _post(url: str, headers: dict[str, str], body: bytes, deadline: float) -> Result:
    parts = urlsplit(url)
    target = iri_to_uri((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
    connection = (
        HTTPSConnection(parts.netloc, timeout=CONNECT_SECONDS, context=_tls_context())
        if parts.scheme == "https"
        else HTTPConnection(parts.netloc, timeout=CONNECT_SECONDS)
    )
    with closing(connection):
        connection.connect()
        with _cut_off_at(deadline, connection.sock):
            connection.request("POST", target, body, headers)
            with connection.getresponse() as answer:
                if time.monotonic() >= deadline:  # headers that were cut off look as if they had ended
                    raise TimeoutError
                # Only the status counts. A short body is read so that the receiver sees a clean end.
                with suppress(OSError, HTTPException, ValueError):
                    answer.read1(MAX_ANSWER_BYTES)
                wait = answer.getheader("Retry-After", "").strip()
                return Result(answer.status, retry_after=int(wait) if wait.isdecimal() and len(wait) < 10 else 0)


@contextmanager
def _cut_off_at(deadline: float, connected: socket.socket) -> Iterator[None]:
    def cut_off() -> None:
        with suppress(OSError):
            connected.shutdown(socket.SHUT_RDWR)

    connected.settimeout(TOTAL_SECONDS)
    timer = threading.Timer(deadline - time.monotonic(), cut_off)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@cache
def _tls_context() -> ssl.SSLContext:
    """Shared, because loading the system's certificates takes far longer than a delivery."""
    return ssl.create_default_context()


def _fault_of(error: Exception) -> str:
    match error:
        case TimeoutError():
            return Fault.TIMEOUT
        case socket.gaierror():
            return Fault.UNKNOWN_HOST
        case ssl.SSLCertVerificationError():
            return Fault.CERTIFICATE
        case OSError():
            return Fault.CONNECTION
    return Fault.MALFORMED
