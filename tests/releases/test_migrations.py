from io import StringIO

from django.core.management import call_command
from django.db import connection

from boosters.models import Booster


def test_adding_sets_copies_the_boosters_once_on_sqlite_and_never_on_postgresql(committing):
    sql = call_command("sqlmigrate", "boosters", "0002", stdout=StringIO())

    copies = [line for line in sql.splitlines() if line.startswith('CREATE TABLE "new__boosters_booster"')]
    assert len(copies) == (1 if connection.vendor == "sqlite" else 0)
    assert [each.name for table in copies for each in Booster._meta.constraints if each.name not in table] == []
