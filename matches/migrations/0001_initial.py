import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from collection.core.triggers import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0001_initial"),
        ("draws", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Latch",
            fields=[
                ("name", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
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
                    models.CharField(
                        choices=[("invite", "invite"), ("bot", "bot"), ("queue", "queue")],
                        max_length=16,
                        verbose_name="opponent",
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("basic", "basic"), ("extended", "extended")], max_length=16, verbose_name="mode"
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[("single", "single game"), ("duel", "duel")], max_length=16, verbose_name="format"
                    ),
                ),
                ("open_hands", models.BooleanField(verbose_name="open hands")),
                ("turn_seconds", models.PositiveIntegerField(verbose_name="seconds a turn")),
                ("invite_code", models.CharField(max_length=16, null=True, unique=True)),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                ("first", models.PositiveSmallIntegerField(null=True)),
                ("deals", models.JSONField(default=list, editable=False)),
                ("ply", models.PositiveSmallIntegerField(default=0)),
                ("deadline", models.DateTimeField(null=True)),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[("board", "full board"), ("resignation", "resignation"), ("timeout", "time-out")],
                        max_length=16,
                        verbose_name="ending",
                    ),
                ),
                ("rematch_by", models.PositiveSmallIntegerField(null=True)),
                ("share_code", models.CharField(max_length=32, null=True, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="created")),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "moved_to",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.release",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rematch_of",
                        to="matches.match",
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
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mode", models.CharField(choices=[("basic", "basic"), ("extended", "extended")], max_length=16)),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("points", models.IntegerField(default=1000)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "bot",
                    models.CharField(
                        blank=True, choices=[("easy", "easy"), ("normal", "normal"), ("hard", "hard")], max_length=8
                    ),
                ),
                ("chosen", models.JSONField(editable=False, null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True, choices=[("win", "win"), ("draw", "draw"), ("loss", "loss")], max_length=8
                    ),
                ),
                ("coins", models.PositiveIntegerField(default=0)),
                ("rating_before", models.IntegerField(null=True)),
                ("rating_after", models.IntegerField(null=True)),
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
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "secret",
                    models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, to="draws.secret"),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[("analysis", "Analysis"), ("advice", "Advice"), ("suggestion", "Suggestion")],
                        max_length=16,
                    ),
                ),
                ("subject", models.CharField(max_length=64)),
                ("arguments", models.JSONField()),
                ("result", models.JSONField(null=True)),
                ("keep_until", models.DateTimeField(db_index=True, null=True)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="studies_due")
                ],
                "constraints": [models.UniqueConstraint(fields=("kind", "subject"), name="one_study_per_subject")],
            },
        ),
        migrations.CreateModel(
            name="BalanceReport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("draft", models.JSONField()),
                ("seed", models.PositiveIntegerField(verbose_name="seed")),
                ("duels", models.PositiveIntegerField(verbose_name="duels")),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting to start"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("interrupted", "Interrupted"),
                        ],
                        default="queued",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("error", models.TextField(blank=True)),
                ("result", models.JSONField(null=True)),
                ("ordered_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="started")),
                (
                    "live",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.release",
                        verbose_name="live release",
                    ),
                ),
            ],
            options={
                "verbose_name": "balance report",
                "verbose_name_plural": "balance reports",
                "default_permissions": (),
                "indexes": [
                    models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="reports_due")
                ],
            },
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="matches.match",
                    ),
                ),
                ("mode", models.CharField(choices=[("basic", "basic"), ("extended", "extended")], max_length=16)),
                ("rating", models.IntegerField()),
                ("strength", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="matches_due"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("match", "ply"), name="one_move_per_ply"),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["mode", "-points", "id"], name="leaderboard"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("player", "mode"), name="one_rating_per_mode"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "id"], name="seats_of_player"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["player", "ended_at"], name="seats_by_end"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_player_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="one_seat_per_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(condition=models.Q(("number__lte", 1)), name="two_seats"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("bot", ""), _connector="XOR"), name="a_player_or_a_bot"
            ),
        ),
        MakeImmutable("Move"),
    ]
