import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from collection.immutable import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Release",
            fields=[
                (
                    "version",
                    models.PositiveIntegerField(primary_key=True, serialize=False, verbose_name="version"),
                ),
                ("cards", models.JSONField(editable=False)),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
                (
                    "published_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="published"),
                ),
            ],
            options={
                "verbose_name": "release",
                "verbose_name_plural": "releases",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="CatalogState",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False),
                ),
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
    ]
