"""Every connection is an open file, and a process may have only so many."""

import logging
import os
import resource
from contextlib import suppress

logger = logging.getLogger(__name__)

WANTED = (1 << 20, 10_240)  # the second is all that macOS allows
CHECK_SECONDS = 10
RESERVED = 128  # for the database, Redis, child processes and static files


def _limit() -> int:
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return WANTED[0] if soft == resource.RLIM_INFINITY else soft


def raise_limit() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    for wanted in WANTED:
        with suppress(ValueError, OSError):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, _limit()), hard))
            return


def max_connections() -> int:
    """Further clients wait to be accepted, so that those already connected can still be served."""
    return max(_limit() - RESERVED, 1)


def warn_if_running_out() -> None:
    if (count := len(os.listdir("/dev/fd"))) >= max_connections():  # noqa: PTH208
        logger.warning("%d of %d open files are in use, so new connections may wait. Raise ulimit -n.", count, _limit())
