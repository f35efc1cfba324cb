from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.db.models.functions import Length, Substr


def unquote_keys(apps: Any, schema_editor: Any, model: str = "core.IdempotencyKey") -> None:
    """Release 1.0.0 stored a key with its quotes. A retry that spans the upgrade must still find it."""
    keys = apps.get_model(model).objects
    bare = Substr("key", 2, Length("key") - 2)
    taken = Exists(keys.filter(player=OuterRef("player"), key=OuterRef("bare")))
    keys.filter(key__regex=r'^"[^"\\]+"$').annotate(bare=bare).exclude(taken).update(key=bare)


class Migration(migrations.Migration):
    dependencies = [("core", "0002_clock_reading")]

    operations = [migrations.RunPython(unquote_keys, migrations.RunPython.noop)]
