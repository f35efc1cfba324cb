from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from boosters.models import Booster


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite copies a table to alter it.")
def test_adding_sets_copies_the_boosters_once(committing):
    sql = call_command("sqlmigrate", "boosters", "0002", stdout=StringIO())

    (table,) = (line for line in sql.splitlines() if line.startswith('CREATE TABLE "new__boosters_booster"'))
    assert [each.name for each in Booster._meta.constraints if each.name not in table] == []
