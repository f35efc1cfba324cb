import queue
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from collection.accounts.models import Player
from collection.wallet.promo.models import PromoCode


@pytest.mark.parametrize(
    "write",
    [lambda: PromoCode.objects.create(code="SPRING", amount=5).pk, lambda: Player.objects.update(email="")],
    ids=["insert", "update"],
)
def test_a_lone_write_outlasts_a_transaction_that_frees_one_of_its_cursors(committing, ivan, write):
    """The garbage collector frees a thread's cursors on whichever thread it happens to run."""
    leftovers = queue.Queue()

    def leave_a_cursor_and_write():
        try:
            cursor = connection.cursor().cursor
            cursor.execute("SELECT 1 UNION SELECT 2")
            leftovers.put(cursor)
            return write()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other, transaction.atomic():
        writing, cursor = other.submit(leave_a_cursor_and_write), leftovers.get(timeout=60)
        time.sleep(0.3)  # for the write to begin waiting
        if connection.vendor == "sqlite":  # PostgreSQL has not made it wait, and its connection is closed
            cursor.close()

    assert writing.result()
