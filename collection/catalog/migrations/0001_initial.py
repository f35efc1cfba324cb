import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from collection.core.triggers import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Art",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("content", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="DraftCard",
            fields=[
                (
                    "code",
                    models.CharField(
                        help_text="Collections and hands remember a card by its code. The first sale fixes code, race and tier.",
                        max_length=40,
                        primary_key=True,
                        serialize=False,
                        verbose_name="code",
                    ),
                ),
                ("name_ru", models.CharField(max_length=60, verbose_name="Russian name")),
                (
                    "name_en",
                    models.CharField(
                        blank=True,
                        help_text="If empty, the Russian one is shown.",
                        max_length=60,
                        verbose_name="English name",
                    ),
                ),
                (
                    "race",
                    models.CharField(
                        choices=[
                            ("humans", "Humans"),
                            ("undead", "Undead"),
                            ("elves", "Elves"),
                            ("mechanics", "Mechanics"),
                        ],
                        max_length=16,
                        verbose_name="race",
                    ),
                ),
                (
                    "tier",
                    models.CharField(
                        choices=[("starter", "Starter"), ("booster", "Booster"), ("divine", "Divine")],
                        max_length=16,
                        verbose_name="tier",
                    ),
                ),
                ("top", models.PositiveSmallIntegerField(verbose_name="top")),
                ("right", models.PositiveSmallIntegerField(verbose_name="right")),
                ("bottom", models.PositiveSmallIntegerField(verbose_name="bottom")),
                ("left", models.PositiveSmallIntegerField(verbose_name="left")),
                ("lore_ru", models.CharField(blank=True, max_length=500, verbose_name="Russian lore")),
                ("lore_en", models.CharField(blank=True, max_length=500, verbose_name="English lore")),
                ("art", models.CharField(blank=True, editable=False, max_length=64, verbose_name="picture")),
                ("position", models.PositiveIntegerField(editable=False)),
                ("search_key", models.TextField(editable=False)),
            ],
            options={
                "verbose_name": "draft card",
                "verbose_name_plural": "draft cards",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="DraftChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(db_index=True, max_length=40, verbose_name="code")),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "way",
                    models.CharField(
                        choices=[
                            ("edit", "By hand"),
                            ("import", "From a spreadsheet"),
                            ("upload", "Picture upload"),
                            ("discard", "Draft discarded"),
                            ("rollback", "Rollback"),
                        ],
                        max_length=16,
                        verbose_name="method",
                    ),
                ),
                ("author", models.CharField(blank=True, max_length=150, verbose_name="author")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
            ],
            options={
                "verbose_name": "change to the draft",
                "verbose_name_plural": "changes to the draft",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("version", models.PositiveIntegerField(primary_key=True, serialize=False, verbose_name="version")),
                ("cards", models.JSONField(editable=False)),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                ("author", models.CharField(blank=True, max_length=150, verbose_name="author")),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="published")),
            ],
            options={
                "verbose_name": "release",
                "verbose_name_plural": "releases",
                "permissions": [("publish_release", "publish and roll back")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="CatalogState",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ("frozen", models.BooleanField(default=False)),
                (
                    "live",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="catalog.release"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_catalog_state")],
            },
        ),
        MakeImmutable("Release"),
        MakeImmutable("Art"),
    ]
