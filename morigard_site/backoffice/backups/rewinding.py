"""Makes a restored site safe to run. The old site went on after the backup, and players saw what it revealed."""

import secrets
from typing import NamedTuple

from django.db import connection

from collection.draws.models import Secret
from matches.actions.settlement import cancel_match
from matches.models import Match
from matches.state import lock_matches

BATCH = 1000


class Rewound(NamedTuple):
    secrets: int
    matches: int


def rewind() -> Rewound:
    """A step of restoring, while nobody else can see the database."""
    return Rewound(_replace_unused_secrets(), _cancel_unfinished_matches())


def _replace_unused_secrets() -> int:
    """These may have been revealed since, and whoever knows their next secret can choose their next booster."""
    unused = Secret.objects.filter(used_for=None).order_by("pk").values_list("pk", flat=True)
    count = last = 0
    while batch := list(unused.filter(pk__gt=last)[:BATCH]):
        with connection.cursor() as cursor:
            # `bulk_update` would spend most of its time building a CASE for each row.
            sql = f"UPDATE {Secret._meta.db_table} SET value = %s WHERE id = %s"
            cursor.executemany(sql, [(secrets.token_hex(32), pk) for pk in batch])
        count, last = count + len(batch), batch[-1]
    return count


def _cancel_unfinished_matches() -> int:
    """They may have been played out since, which showed both hands."""
    unfinished = list(Match.objects.filter(ended_at=None).values_list("pk", flat=True))
    for match_id in unfinished:
        (state,) = lock_matches(match_id)
        cancel_match(state)
    return len(unfinished)
