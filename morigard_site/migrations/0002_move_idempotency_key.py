from django.db import migrations


class Migration(migrations.Migration):
    """The table and its rows go to the app `core`, whose first migration takes them over."""

    dependencies = [("morigard_site", "0001_initial")]

    operations = [
        migrations.AlterModelTable("IdempotencyKey", "core_idempotencykey"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("IdempotencyKey")]),
    ]
