from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from collection.accounts.lookalikes import lookalike_key


def fill_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The key is not unique, so names that already look alike all stay."""
    names = apps.get_model("accounts.Player").objects.order_by("username").values_list("username", flat=True)
    last = ""
    with schema_editor.connection.cursor() as cursor:
        while batch := list(names.filter(username__gt=last)[:2000]):
            sql = "UPDATE accounts_player SET lookalike_key = %s WHERE username = %s"
            cursor.executemany(sql, [(lookalike_key(name), name) for name in batch])
            last = batch[-1]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_deliverable_addresses")]

    operations = [
        migrations.AddField("player", "lookalike_key", models.CharField(editable=False, max_length=80, null=True)),
        # Before the rows are written: PostgreSQL cannot index a table that has checks pending.
        migrations.AddIndex("player", models.Index(fields=["lookalike_key"], name="players_by_lookalike")),
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
    ]
