import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def enforce_earlier_bans(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They are for good, and their reasons were not written for players to read."""
    ban, player = (apps.get_model("accounts", name) for name in ("Ban", "Player"))
    banned = player.objects.filter(banned_at__isnull=False, erased_at=None).values_list("pk", flat=True)
    bans = [ban(player_id=pk, tells_reason=False, due_at=timezone.now()) for pk in banned]
    ban.objects.bulk_create(bans, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_lookalike_keys"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ban",
            fields=[
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ban",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("ends_at", models.DateTimeField(null=True)),
                ("tells_reason", models.BooleanField(default=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="bans_due")
                ],
            },
        ),
        migrations.AlterModelOptions(
            name="player",
            options={
                "default_permissions": ("view",),
                "permissions": [
                    ("ban_player", "Can ban and unban players"),
                    ("grant_coins", "Can grant and take coins"),
                    ("rename_player", "Can rename players"),
                ],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.RunPython(enforce_earlier_bans, migrations.RunPython.noop),
    ]
