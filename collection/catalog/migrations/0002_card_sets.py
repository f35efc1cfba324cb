from typing import Any

import django.core.validators
import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import collection.catalog.models


def add_base_set(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An empty database has no catalog yet, and gets its base set together with the shipped cards."""
    database = schema_editor.connection.alias
    states: Any = apps.get_model("catalog", "CatalogState").objects
    if state := states.using(database).first():
        apps.get_model("catalog", "CardSet").objects.using(database).create(
            code="base",
            name_ru="Базовый набор",
            name_en="Base set",
            released=True,
            frozen=state.frozen,
        )


def keep_frozen(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    frozen = apps.get_model("catalog", "CardSet").objects.using(database).filter(code="base", frozen=True).exists()
    states: Any = apps.get_model("catalog", "CatalogState").objects
    states.using(database).update(frozen=frozen)


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CardSet",
            fields=[
                (
                    "code",
                    models.CharField(
                        help_text="Programs ask for the set by its code, so it cannot be changed later.",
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
                    "price",
                    models.PositiveIntegerField(
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="booster price",
                    ),
                ),
                (
                    "on_sale_from",
                    models.DateTimeField(
                        blank=True,
                        help_text="Until then players see the cards but cannot buy them. If empty, a released set is on sale.",
                        null=True,
                        validators=[collection.catalog.models.validate_year],
                        verbose_name="start of sale",
                    ),
                ),
                ("art", models.CharField(blank=True, editable=False, max_length=64, verbose_name="picture")),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="The shop and the album show smaller numbers first, after the base set.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="order",
                    ),
                ),
                ("released", models.BooleanField(default=False, editable=False)),
                ("frozen", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "card set",
                "verbose_name_plural": "card sets",
                "ordering": ["position", "code"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("code", "base"), ("position", 0), ("price__isnull", True), ("released", True)),
                            models.Q(
                                models.Q(("code", "base"), _negated=True), ("position__gt", 0), ("price__isnull", False)
                            ),
                            _connector="OR",
                        ),
                        name="base_set_is_first_and_priced_by_the_economy",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("released", True), ("frozen", False), _connector="OR"),
                        name="only_a_released_set_is_frozen",
                    ),
                ],
            },
        ),
        migrations.RunPython(add_base_set, keep_frozen),
        migrations.RemoveField(
            model_name="catalogstate",
            name="frozen",
        ),
        migrations.AlterField(
            model_name="draftchange",
            name="way",
            field=models.CharField(
                choices=[
                    ("edit", "By hand"),
                    ("import", "From a spreadsheet"),
                    ("upload", "Picture upload"),
                    ("discard", "Draft discarded"),
                    ("rollback", "Rollback"),
                    ("balance", "From a balance report"),
                ],
                max_length=16,
                verbose_name="method",
            ),
        ),
        migrations.AddField(
            model_name="draftcard",
            name="set",
            field=models.ForeignKey(
                default="base",
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.cardset",
                verbose_name="card set",
            ),
        ),
    ]
