"""Russians type е for ё, so names and codes are stored under a unique key in which the two are one letter.

Release 1.0.0 kept them apart. Where it had let both spellings in, the one with ё still has ё in its key, and is found
only when it is typed that way. Each `key` below is caseless already, and has ё as it was typed.
"""

from typing import TypeVar

from django.db.models import Case, Model, QuerySet, TextField, Value, When
from django.db.models.functions import Replace

Row = TypeVar("Row", bound=Model)


def fold_yo(key: str) -> str:
    return key.replace("ё", "е")


def folded(column: str) -> Replace:
    """`fold_yo` in the database, for searching."""
    return Replace(column, Value("ё"), Value("е"), output_field=TextField())


def with_key(rows: QuerySet[Row], column: str, key: str) -> QuerySet[Row]:
    """The row with this key. If both spellings are stored, the one that was typed comes first."""
    if key == fold_yo(key):
        return rows.filter(**{column: key})
    as_typed_first = Case(When(**{column: key}, then=0), default=1)
    return rows.filter(**{f"{column}__in": [key, fold_yo(key)]}).order_by(as_typed_first)


def key_to_store(rows: QuerySet[Row], column: str, key: str) -> str:
    """The folded key, unless a row has the unfolded one. That row keeps it, and any other breaks the constraint."""
    return key if key != fold_yo(key) and rows.filter(**{column: key}).exists() else fold_yo(key)
