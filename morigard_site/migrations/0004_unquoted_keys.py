from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef
from django.db.models.functions import Length, Substr


def unquote_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Release 1.0.0 stored an Idempotency-Key with its quotes. A retry that spans the upgrade must still find it."""
    for model in ("core.IdempotencyKey", "payments.Payment"):
        rows = apps.get_model(model).objects
        bare = Substr("key", 2, Length("key") - 2)
        taken = Exists(rows.filter(player=OuterRef("player"), key=OuterRef("bare")))
        rows.filter(key__regex=r'^"[^"\\]+"$').annotate(bare=bare).exclude(taken).update(key=bare)


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_clock_reading"),
        ("morigard_site", "0003_fold_yo"),
        ("payments", "0003_refusals_and_held_payments"),
    ]

    operations = [migrations.RunPython(unquote_keys, migrations.RunPython.noop)]
