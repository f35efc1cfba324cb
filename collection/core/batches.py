"""Reading a table of any size in bounded memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from django.db.models import QuerySet

from .progress import report_progress

Row = TypeVar("Row")

BATCH_SIZE = 250


def batched(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, size)):
        yield batch


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[list[Row]]:
    """Reports its progress. Call it in a transaction, since it keeps a cursor open."""
    total, done = rows.count(), 0
    for batch in batched(rows.iterator(chunk_size=BATCH_SIZE), BATCH_SIZE):
        report_progress(f"Reading {rows.model._meta.db_table}: {done:,} of {total:,} rows")
        yield batch
        done += len(batch)


def grouped(rows: Iterable[tuple[Any, ...]]) -> defaultdict[Any, list[Any]]:
    """Rows by their first column, without it. A row of two columns becomes the bare second value."""
    groups: defaultdict[Any, list[Any]] = defaultdict(list)
    for key, *rest in rows:
        groups[key].append(rest[0] if len(rest) == 1 else rest)
    return groups
