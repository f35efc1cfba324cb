import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

from collection.accounts.addresses import validate_deliverable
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


def enforce_earlier_bans(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """They are for good, and their reasons were not written for players to read."""
    ban, player = (apps.get_model("accounts", name) for name in ("Ban", "Player"))
    banned = player.objects.filter(banned_at__isnull=False, erased_at=None).values_list("pk", flat=True)
    bans = [ban(player_id=pk, tells_reason=False, due_at=timezone.now()) for pk in banned]
    ban.objects.bulk_create(bans, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_tokens_by_expiry"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="email",
            field=models.EmailField(
                blank=True, max_length=254, validators=[validate_deliverable], verbose_name="e-mail"
            ),
        ),
        migrations.AddField("player", "lookalike_key", models.CharField(editable=False, max_length=80, null=True)),
        # Before the rows are written: PostgreSQL cannot index a table that has checks pending.
        migrations.AddIndex("player", models.Index(fields=["lookalike_key"], name="players_by_lookalike")),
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
        migrations.RunPython(fill_keys, migrations.RunPython.noop),
        migrations.RunPython(enforce_earlier_bans, migrations.RunPython.noop),
    ]
