"""Makes threads take shorter turns with the GIL while a slow request runs.

A thread that computes keeps the GIL for Python's switch interval, and a move waits for it again after every query.
A short interval also costs quick requests about a tenth of their speed, so it is used only when it is needed.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

USUAL_SECONDS = sys.getswitchinterval()
SHORT_SECONDS = 0.001

_lock = threading.Lock()
_slow_requests = 0


@contextmanager
def short_switch_interval() -> Iterator[None]:
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _slow_requests
    with _lock:
        _slow_requests += change
        sys.setswitchinterval(SHORT_SECONDS if _slow_requests else USUAL_SECONDS)
