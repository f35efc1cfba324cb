import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from morigard_site.runtime.preparation import prepare_site, require_site


@pytest.mark.parametrize("start", [prepare_site, require_site])
def test_a_database_of_a_later_release_is_refused(game, start):
    MigrationRecorder(connection).record_applied("wallet", "0099_gems")

    with pytest.raises(CommandError, match=r"later release \(wallet.0099_gems\)"):
        start()
