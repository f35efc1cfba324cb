from contextlib import AbstractContextManager, suppress

from django.db import InternalError, OperationalError


def optional_write() -> AbstractContextManager[None]:
    """For a write that a read makes in passing: the read goes on if the database's disk is full or it is read-only.

    Use it outside any transaction, and only for a write that the next read will try again.
    """
    return suppress(OperationalError, InternalError)
