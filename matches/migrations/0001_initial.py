import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from collection.immutable import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0001_initial"),
        ("draws", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("playing", "playing"),
                            ("finished", "finished"),
                            ("cancelled", "cancelled"),
                        ],
                        default="waiting",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                (
                    "opponent",
                    models.CharField(choices=[("invite", "invite")], max_length=16, verbose_name="opponent"),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("basic", "basic"), ("extended", "extended")],
                        max_length=16,
                        verbose_name="mode",
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[("single", "single game"), ("duel", "duel")],
                        max_length=16,
                        verbose_name="format",
                    ),
                ),
                ("open_hands", models.BooleanField(verbose_name="open hands")),
                ("turn_seconds", models.PositiveIntegerField(verbose_name="seconds a turn")),
                ("invite_code", models.CharField(max_length=16, null=True, unique=True)),
                ("first", models.PositiveSmallIntegerField(null=True)),
                ("deals", models.JSONField(default=list, editable=False)),
                ("ply", models.PositiveSmallIntegerField(default=0)),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("board", "full board"),
                            ("resignation", "resignation"),
                            ("timeout", "time-out"),
                        ],
                        max_length=16,
                        verbose_name="ending",
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.release",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("ply", models.PositiveSmallIntegerField()),
                ("card", models.CharField(max_length=40)),
                ("sector", models.PositiveSmallIntegerField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("match", "ply"), name="one_move_per_ply")],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("chosen", models.JSONField(editable=False, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "secret",
                    models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="draws.secret"),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["player", "id"], name="seats_of_player")],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "number"), name="one_player_per_seat"),
                    models.UniqueConstraint(fields=("match", "player"), name="one_seat_per_player"),
                    models.CheckConstraint(condition=models.Q(("number__lte", 1)), name="two_seats"),
                ],
            },
        ),
        MakeImmutable("Move"),
    ]
