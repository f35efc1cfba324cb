"""Makes a restored site safe to run. The old site went on after the backup, and players saw what it revealed."""

import secrets
from typing import NamedTuple

from django.db import connection
from django.db.models import F
from django.utils import timezone

from collection.core.batches import in_batches
from collection.core.progress import report_progress
from collection.draws.models import Secret
from matches.models import Match, Seat, Status, Ticket

from ..second_factor.models import RecoveryCode


class Rewound(NamedTuple):
    secrets: int
    matches: int


def rewind() -> Rewound:
    """A step of restoring, while nobody else can see the database."""
    RecoveryCode.objects.all().delete()  # they may have been used or replaced since
    return Rewound(_replace_unused_secrets(), _cancel_unfinished_matches())


def _replace_unused_secrets() -> int:
    """These may have been revealed since, and whoever knows their next secret can choose their next booster."""
    count = 0
    for batch in in_batches(Secret.objects.filter(used_for=None).values_list("pk", flat=True)):
        with connection.cursor() as cursor:
            # `bulk_update` would spend most of its time building a CASE for each row.
            sql = f"UPDATE {Secret._meta.db_table} SET value = %s WHERE id = %s"
            cursor.executemany(sql, [(secrets.token_hex(32), pk) for pk in batch])
        count += len(batch)
    return count


def _cancel_unfinished_matches() -> int:
    """They may have been played out since, which showed both hands.

    This leaves the rows as `cancel_match` would, which a test checks. Calling that would hold an event in memory for
    each match until the restore commits, though nobody is listening.
    """
    report_progress("Cancelling unfinished matches")
    unfinished, now, next_version = Match.objects.filter(ended_at=None), timezone.now(), F("version") + 1
    Ticket.objects.all().delete()
    Seat.objects.filter(match__in=unfinished).update(ended_at=now)
    Match.objects.filter(rematch__in=unfinished).update(rematch=None, rematch_by=None, version=next_version)
    return unfinished.update(
        status=Status.CANCELLED, ended_at=now, rated=False, deadline=None, due_at=None, attempts=0, version=next_version
    )
