"""Work that is long or large runs on threads of its own, so that it cannot hold up anyone's move."""

import os
from collections.abc import Callable
from enum import StrEnum, auto

from .refusals import Handler

PARALLEL_HASHES = max((os.cpu_count() or 1) // 4, 1)  # a hash that release 1.0.0 made takes 100 MB and eight threads
CALLS_PER_ISSUER = 4  # at once, from one process to one OpenID Connect issuer


class Pool(StrEnum):
    """morigard_site/runtime/pools.py gives each its threads."""

    PASSWORDS = auto()
    EXPORTS = auto()
    PROVIDERS = auto()
    ISSUERS = auto()


def runs_in(pool: Pool) -> Callable[[Handler], Handler]:
    """Have the server run a view's handler, or a whole function view, on this pool. Its URL takes no parameters."""

    def declare(handler: Handler) -> Handler:
        handler.pool = pool  # type: ignore[attr-defined]
        return handler

    return declare
