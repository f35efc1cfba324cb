"""The two shortcuts that save round trips to PostgreSQL, undone.

`python -m benchmarks.shortcuts.round_trips NAME serve` runs a server without the one named.
"""

import sys
from typing import Any
from unittest.mock import patch

from django.db.backends.postgresql.base import DatabaseWrapper as StockDatabase

from collection.core.round_trips import Call, Sender
from morigard_site.cli import main
from morigard_site.postgresql.base import DatabaseWrapper


def _one_by_one(sender: Sender, *calls: Call, send: Any = Sender.send) -> None:
    calls, sender._held = (*sender._held, *calls), []
    for call in calls:
        send(sender, call)


PATCHES: dict[str, Any] = {
    "Statements sent together": patch.object(Sender, "send", _one_by_one),
    "The silent health check": patch.object(DatabaseWrapper, "is_usable", StockDatabase.is_usable),
}

if __name__ == "__main__":
    with PATCHES[sys.argv.pop(1)]:  # the web processes are forked, so they inherit it
        main()
