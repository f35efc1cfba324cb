"""Calls a provider with retries, a deadline, and a limit on how many threads may wait for it."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from .interface import ProviderError, RetryableError

TIMEOUT_SECONDS = 7.0  # for all the calls that one request makes to a provider
PAUSES = (0.2, 0.8)  # before the second try and the third
MAX_CONCURRENT_CALLS = 3  # for one provider, in one process
MAX_WAIT_SECONDS = 2.0

Answer = TypeVar("Answer")

_slot_freed = threading.Condition()
_waiting_since: defaultdict[str, list[float]] = defaultdict(list)


def new_deadline() -> float:
    return time.monotonic() + TIMEOUT_SECONDS


def call(provider: str, function: Callable[[], Answer], deadline: float) -> Answer:
    """Return the answer by the deadline or raise ProviderError. `function` runs on another thread: keep the ORM out."""
    with call_slot(provider, deadline):
        return call_with_retries(function, deadline)


def call_with_retries(function: Callable[[], Answer], deadline: float) -> Answer:
    """Like `call`, for a caller that already holds a `call_slot`."""
    for pause in PAUSES:
        try:
            return _call_once(function, deadline)
        except RetryableError:
            if time.monotonic() + pause >= deadline:
                raise
            time.sleep(pause)
    return _call_once(function, deadline)


@contextmanager
def call_slot(provider: str, deadline: float) -> Iterator[None]:
    with _slot_freed:
        line, since = _waiting_since[provider], time.monotonic()
        while len(line) >= MAX_CONCURRENT_CALLS:
            # The wait counts from the oldest call's start, or a burst of quick calls could hold every thread.
            since = min(since, *line)
            if (left := min(since + MAX_WAIT_SECONDS, deadline) - time.monotonic()) <= 0:
                raise ProviderError("too slow with earlier requests")
            _slot_freed.wait(left)
        line.append(since)
    try:
        yield
    finally:
        with _slot_freed:
            line.remove(since)
            _slot_freed.notify_all()


def _call_once(function: Callable[[], Answer], deadline: float) -> Answer:
    """Runs on its own thread, because a socket's time-out restarts with each byte and does not cover DNS."""
    answer: Future[Answer] = Future()

    def run() -> None:
        try:
            answer.set_result(function())
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            answer.set_exception(ProviderError(f"an answer that cannot be read ({type(error).__name__}: {error})"))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, name="provider", daemon=True).start()
    if not wait([answer], deadline - time.monotonic()).done:
        raise ProviderError("no answer in time")
    return answer.result()
