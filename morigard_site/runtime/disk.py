"""Finds out whether the database can still grow, by having a little written to its disk and thrown away.

Updating a row would not tell: both databases go on reusing the pages and the log that they already have.
"""

import logging
import os
import tempfile
import time
from pathlib import Path

from django.db import Error as DatabaseFailure
from django.db import connection, transaction

logger = logging.getLogger(__name__)

TRIAL_KILOBYTES = 256
RECHECK_SECONDS = 1  # anyone may ask for /readyz, as often as they like


class DiskCheck:
    def __init__(self) -> None:
        self._problem: str | None = None
        self._recheck_at = 0.0

    def is_writable(self) -> bool:
        if time.monotonic() >= self._recheck_at:
            problem = _find_problem()
            if problem and not self._problem:
                logger.warning("The database cannot be written to: %s", problem)
            self._problem, self._recheck_at = problem, time.monotonic() + RECHECK_SECONDS
        return self._problem is None


def _find_problem() -> str | None:
    try:
        return _try_postgresql() if connection.vendor == "postgresql" else _try_sqlite()
    except (DatabaseFailure, OSError) as error:
        return " ".join(str(error).split())


def _try_sqlite() -> str | None:
    with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as trial:
        trial.write(os.urandom(TRIAL_KILOBYTES * 1024))  # a file system that compresses would need no room for zeros
    return None


def _try_postgresql() -> str | None:
    """Rows beyond `work_mem` go to a temporary file, which takes no privilege and leaves nothing to vacuum."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute(
            "SELECT current_setting('transaction_read_only'), count(*)"
            " FROM unnest(array_fill(repeat('x', 1024), ARRAY[%s]))",
            [TRIAL_KILOBYTES],
        )
        # Some hosts make a database read-only when its disk is nearly full.
        return "it is read-only" if cursor.fetchone()[0] == "on" else None
