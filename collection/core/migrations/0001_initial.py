from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.db.models import Exists, OuterRef
from django.db.models.functions import Length, Substr
from django.utils import timezone

CREATE_MODEL = migrations.CreateModel(
    name="IdempotencyKey",
    fields=[
        ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
        ("key", models.CharField(max_length=255)),
        ("fingerprint", models.CharField(max_length=64)),
        ("status", models.PositiveSmallIntegerField(default=0)),
        ("answer", models.BinaryField(default=b"")),
        ("created_at", models.DateTimeField(db_index=True, default=timezone.now)),
        ("player", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False, related_name="+")),
    ],
    options={
        "default_permissions": (),
        "constraints": [models.UniqueConstraint(fields=("player", "key"), name="one_request_per_key")],
    },
)


def unquote_keys(apps: Any, schema_editor: Any, model: str = "core.IdempotencyKey") -> None:
    """Release 1.0.0 stored a key with its quotes. A retry that spans the upgrade must still find it."""
    keys = apps.get_model(model).objects
    bare = Substr("key", 2, Length("key") - 2)
    taken = Exists(keys.filter(player=OuterRef("player"), key=OuterRef("bare")))
    keys.filter(key__regex=r'^"[^"\\]+"$').annotate(bare=bare).exclude(taken).update(key=bare)


class Migration(migrations.Migration):
    """Takes over the table that release 1.0.0 made in the app `morigard_site`."""

    dependencies = [
        ("morigard_site", "0002_move_idempotency_key"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[CREATE_MODEL]),
        migrations.CreateModel(
            name="ClockReading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
                ("jumps", models.JSONField(default=list)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(unquote_keys, migrations.RunPython.noop),
    ]
