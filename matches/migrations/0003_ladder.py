from collections import Counter

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def count_ratings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    count_model = apps.get_model("matches", "RatingCount")
    listed = apps.get_model("matches", "Rating").objects.filter(player__banned_at=None)
    listed.update(counted_points=models.F("points"))
    counts: Counter[tuple[str, int, int]] = Counter()
    for mode, points, players in listed.values_list("mode", "points").annotate(models.Count("pk")):
        for width in (1, 50):
            counts[mode, width, points - points % width] += players
    count_model.objects.bulk_create(
        count_model(leaderboard=mode, width=width, points=points, players=players, merged=True)
        for (mode, width, points), players in counts.items()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_names_and_bans"),
        ("catalog", "0002_card_sets"),
        ("matches", "0002_solver_and_clocks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SeasonRating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mode", models.CharField(choices=[("basic", "basic"), ("extended", "extended")], max_length=16)),
                ("mu", models.FloatField(default=25.0)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("points", models.IntegerField(default=1000)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
                ("opponents", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("name_en", models.CharField(blank=True, max_length=50, verbose_name="English name")),
                ("name_ru", models.CharField(blank=True, max_length=50, verbose_name="Russian name")),
                ("starts_at", models.DateTimeField(verbose_name="start")),
                ("ends_at", models.DateTimeField(verbose_name="end")),
                ("repeats_monthly", models.BooleanField(default=False, verbose_name="repeat monthly")),
                ("first_starts_at", models.DateTimeField(editable=False, null=True)),
                ("first_ends_at", models.DateTimeField(editable=False, null=True)),
                ("sets", models.JSONField(blank=True, default=list, verbose_name="sets allowed")),
                ("budget", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="budget")),
                (
                    "booster_value",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins in place of a booster",
                    ),
                ),
                ("confirmed_at", models.DateTimeField(editable=False, null=True)),
                (
                    "booster_set",
                    models.ForeignKey(
                        db_index=False,
                        default="base",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.cardset",
                        verbose_name="boosters' set",
                    ),
                ),
                (
                    "previous",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="repeat",
                        to="matches.season",
                    ),
                ),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
                "permissions": [("confirm_season", "Can confirm the winners of a season")],
            },
        ),
        migrations.CreateModel(
            name="Prize",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "mode",
                    models.CharField(
                        blank=True,
                        choices=[("basic", "basic"), ("extended", "extended")],
                        max_length=16,
                        verbose_name="mode",
                    ),
                ),
                (
                    "first_place",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="from place",
                    ),
                ),
                (
                    "last_place",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="to place",
                    ),
                ),
                (
                    "coins",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins",
                    ),
                ),
                ("boosters", models.PositiveSmallIntegerField(default=0, verbose_name="sealed boosters")),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="prizes", to="matches.season"
                    ),
                ),
            ],
            options={
                "verbose_name": "prize",
                "verbose_name_plural": "prizes",
                "ordering": ["mode", "first_place"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mode", models.CharField(choices=[("basic", "basic"), ("extended", "extended")], max_length=16)),
                ("place", models.PositiveSmallIntegerField()),
                ("points", models.IntegerField()),
                ("coins", models.PositiveIntegerField()),
                ("boosters", models.PositiveSmallIntegerField()),
                ("sent_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="awards",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="awards", to="matches.season"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="match",
            name="season",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="matches.season",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("season__isnull", False)), fields=["season", "ended_at"], name="matches_of_season"
            ),
        ),
        migrations.AddField(
            model_name="seasonrating",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="season_ratings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seasonrating",
            name="season",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="ratings", to="matches.season"
            ),
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="seasons_due"),
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(fields=["ends_at"], name="seasons_by_end"),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("ends_at__gte", models.F("starts_at"))), name="season_runs_forwards"
            ),
        ),
        migrations.AddConstraint(
            model_name="prize",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_place__gte", 1), ("last_place__gte", models.F("first_place"))),
                name="prize_places_run_forwards",
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(fields=("player", "season", "mode"), name="one_award_per_season"),
        ),
        migrations.AddIndex(
            model_name="seasonrating",
            index=models.Index(fields=["season", "mode", "-points", "id"], name="season_leaderboard"),
        ),
        migrations.AddConstraint(
            model_name="seasonrating",
            constraint=models.UniqueConstraint(fields=("player", "season", "mode"), name="one_rating_per_season"),
        ),
        migrations.AddField(
            model_name="match",
            name="over_pair_limit",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="rules",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="counted_points",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seasonrating",
            name="counted_points",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="capped",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="recent_opponents",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="RatingCount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("leaderboard", models.CharField(max_length=40)),
                ("width", models.SmallIntegerField()),
                ("points", models.IntegerField()),
                ("players", models.IntegerField()),
                ("merged", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["leaderboard", "width", "points"], name="counts_by_range"),
                    models.Index(condition=models.Q(("merged", False)), fields=["id"], name="counts_to_merge"),
                ],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="dropped",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="solverjob",
            name="kind",
            field=models.CharField(
                choices=[
                    ("analysis", "Analysis"),
                    ("advice", "Advice"),
                    ("suggestion", "Suggestion"),
                    ("strongest_hands", "Strongest Hands"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Subtotal",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("last_seat", models.BigIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("losses", models.PositiveIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="match",
            name="challenged",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="declined",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="muted",
            field=models.BooleanField(null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("challenged__isnull", False)),
                fields=["challenged", "ended_at"],
                name="challenges_to_player",
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="blocked",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="block",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="blocks",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("player", "blocked"), name="one_block_per_pair"),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", models.F("blocked")), _negated=True), name="no_block_of_oneself"
            ),
        ),
        migrations.RunPython(count_ratings, migrations.RunPython.noop),
    ]
