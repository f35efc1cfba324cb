import time

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from morigard_site.runtime.preparation import prepare_site, require_site, setup_lock
from tests.support.database import at_once


@pytest.mark.parametrize("start", [prepare_site, require_site])
def test_a_database_of_a_later_release_is_refused(game, start):
    MigrationRecorder(connection).record_applied("wallet", "0099_gems")

    with pytest.raises(CommandError, match=r"later release \(wallet.0099_gems\)"):
        start()


def test_those_who_start_at_once_set_up_one_at_a_time(committing):
    inside, seen = [], []

    def set_up():
        with setup_lock():
            inside.append(True)
            time.sleep(0.05)  # room for another to come in
            seen.append(len(inside))
            inside.pop()

    at_once(set_up, set_up, set_up)

    assert seen == [1, 1, 1]
