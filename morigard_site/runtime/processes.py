"""Several processes that live and die together."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import wait
from types import FrameType

from django.core.management import CommandError
from django.db import connections

GRACE_SECONDS = 15


def supervise(works: Mapping[str, Callable[[], None]]) -> None:
    """Run each work in a forked process, until a signal stops them all or one of them dies.

    Restarting is left to whatever started this program, which can do it for the whole.
    """
    connections.close_all()
    # Only this process keeps the pipe's writing end, so the children see it close however this one ends.
    lifeline, held = os.pipe()
    fork = multiprocessing.get_context("fork")
    children = [fork.Process(target=_child, args=(work, lifeline, held), name=name) for name, work in works.items()]
    signal.signal(signal.SIGTERM, _interrupt)
    for child in children:
        child.start()

    try:
        ended = wait([child.sentinel for child in children])
    except KeyboardInterrupt:
        ended = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    for child in children:
        child.terminate()
    for child in children:
        child.join(GRACE_SECONDS)
        child.kill()
    for child in children:
        if child.sentinel in ended:
            raise CommandError(f"The process {child.name} ended with status {child.exitcode}, so all were stopped.")


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise KeyboardInterrupt


def _child(work: Callable[[], None], lifeline: int, held: int) -> None:
    os.close(held)
    threading.Thread(target=_follow_parent, args=(lifeline,), name="lifeline", daemon=True).start()
    with suppress(KeyboardInterrupt):
        work()


def _follow_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)
