"""Each side of the race between the first sale and a publish, forced by holding one transaction open."""

import threading

from django.db import connection, transaction

from collection.catalog.actions import publish_draft
from collection.catalog.models import CardSet, CatalogState
from collection.catalog.refusals import CatalogRefusal
from tests.support.curating import import_sheet, owners_sheet
from tests.support.database import at_once
from tests.support.sites import wait_for


def overlapping(first, second):
    """Start `second` when `first` has done its work, and commit that only once `second` is under way."""
    done, started = threading.Event(), threading.Event()

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
            return cursor.fetchone()

    def hold():
        with transaction.atomic():
            first()
            done.set()
            wait_for(someone_waits if connection.vendor == "postgresql" else started.is_set)

    def follow():
        wait_for(done.is_set)
        started.set()
        try:
            return second()
        except CatalogRefusal as refusal:
            return refusal

    return at_once(hold, follow)[1]


def test_a_replacement_that_waited_for_the_first_sale_is_refused(committing, ivan):
    import_sheet(owners_sheet(), replace=True)

    outcome = overlapping(lambda: ivan.post("/boosters").ok, publish_draft)

    assert "A booster has been sold" in str(outcome)
    assert CatalogState.objects.get().live_id == 1


def test_a_first_sale_that_waited_for_a_replacement_draws_the_new_cards(committing, ivan):
    import_sheet(owners_sheet(), replace=True)

    booster = overlapping(publish_draft, ivan.open_booster)

    assert all(card["code"].startswith("voin_") for card in booster["cards"])
    assert CardSet.objects.get().frozen
