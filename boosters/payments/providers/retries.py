"""Waits for a provider, but not for long, and never with so many threads that the game would stop."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from .interface import ProviderError, RetryableError

TIMEOUT_SECONDS = 7.0  # seconds, for all that one request asks of a provider
PAUSES = (0.2, 0.8)  # before the second try and the third
MAX_CONCURRENT_CALLS = 3  # for one provider, in one process
MAX_WAIT_SECONDS = 2.0

Answer = TypeVar("Answer")

_slot_freed = threading.Condition()
_waiting_since: defaultdict[str, list[float]] = defaultdict(list)


def new_deadline() -> float:
    return time.monotonic() + TIMEOUT_SECONDS


def call(provider: str, question: Callable[[], Answer], deadline: float) -> Answer:
    """Get the answer by the deadline or raise ProviderError. `question` runs on another thread, so not the ORM."""
    with call_slot(provider, deadline):
        return call_with_retries(question, deadline)


def call_with_retries(question: Callable[[], Answer], deadline: float) -> Answer:
    """As `call`, for a caller that has its place in line."""
    for pause in PAUSES:
        try:
            return _once(question, deadline)
        except RetryableError:
            if time.monotonic() + pause >= deadline:
                raise
            time.sleep(pause)
    return _once(question, deadline)


@contextmanager
def call_slot(provider: str, deadline: float) -> Iterator[None]:
    with _slot_freed:
        line, since = _waiting_since[provider], time.monotonic()
        while len(line) >= MAX_CONCURRENT_CALLS:
            # A queue keeps its age while it lasts, or a burst of quick calls would hold every thread to its end.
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


def _once(question: Callable[[], Answer], deadline: float) -> Answer:
    """A socket's time-out restarts with each byte and does not cover DNS. Only another thread can be left behind."""
    answer: Future[Answer] = Future()

    def run() -> None:
        try:
            answer.set_result(question())
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            answer.set_exception(ProviderError(f"an answer that cannot be read ({type(error).__name__}: {error})"))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, name="provider", daemon=True).start()
    if not wait([answer], deadline - time.monotonic()).done:
        raise ProviderError("no answer in time")
    return answer.result()
