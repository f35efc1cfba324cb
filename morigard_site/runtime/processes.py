"""Several processes that live and die together."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import wait
from types import FrameType

from django.core.management import CommandError
from django.db import connections

GRACE_SECONDS = 15
STOPS = (signal.SIGTERM, signal.SIGINT)


def supervise(works: Mapping[str, Callable[[], None]]) -> None:
    """Run each work in a forked process, until a signal stops them all or one of them dies.

    Restarting is left to whatever started this program, which can do it for the whole.
    """
    connections.close_all()
    # Only this process keeps the pipe's writing end, so the children see it close however this one ends.
    lifeline, held = os.pipe()
    fork = multiprocessing.get_context("fork")
    children = [fork.Process(target=_child, args=(work, lifeline, held), name=name) for name, work in works.items()]
    # Signals are blocked until each process has set its handler. No handler raises: a finalizer could swallow that.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
    for child in children:
        child.start()
    told_to_stop, tell = os.pipe()
    _handle_stop_signals(lambda _number, _frame: os.write(tell, b"."))

    ended = wait([told_to_stop, *(child.sentinel for child in children)])
    for child in children:
        child.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        child.join(max(deadline - time.monotonic(), 0))
        child.kill()
    for child in children:
        if child.sentinel in ended and told_to_stop not in ended:
            raise CommandError(f"The process {child.name} ended with status {child.exitcode}, so all were stopped.")


def _handle_stop_signals(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
    for number in STOPS:
        signal.signal(number, handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)


def _child(work: Callable[[], None], lifeline: int, held: int) -> None:
    os.close(held)
    _handle_stop_signals(signal.SIG_DFL)  # the work sets its own handler once it has anything to drain
    threading.Thread(target=_follow_parent, args=(lifeline,), name="lifeline", daemon=True).start()
    work()


def _follow_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)
