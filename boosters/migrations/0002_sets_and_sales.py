import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor as Editor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState as State

from boosters.triggers import LimitBoosters
from collection.core.triggers import MakeImmutable


class AlterBoosters(migrations.SeparateDatabaseAndState):
    """Runs the operations in turn, except on SQLite, which would copy the whole table once for each of them."""

    def __init__(self, *operations: Operation) -> None:
        super().__init__(database_operations=operations, state_operations=operations)

    def database_forwards(self, app_label: str, schema_editor: Editor, from_state: State, to_state: State) -> None:
        if schema_editor.connection.vendor != "sqlite":
            super().database_forwards(app_label, schema_editor, from_state, to_state)
            return
        schema_editor.execute("ALTER TABLE boosters_booster ADD COLUMN gift bool NOT NULL DEFAULT 0")
        schema_editor.execute("""ALTER TABLE boosters_booster ADD COLUMN "set" varchar(40) NOT NULL DEFAULT 'base'""")
        # To add a check, Django rebuilds the table from the model, and so with all of its new constraints.
        booster = to_state.apps.get_model(app_label, "Booster")
        schema_editor.add_constraint(booster, booster._meta.constraints[-1])


class Migration(migrations.Migration):
    dependencies = [
        ("boosters", "0001_initial"),
        ("catalog", "0002_card_sets"),
        ("draws", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Allowance",
            fields=[
                ("set", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("boosters", models.PositiveSmallIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        AlterBoosters(
            migrations.RemoveConstraint(
                model_name="booster",
                name="boosters_of_player",
            ),
            migrations.RemoveConstraint(
                model_name="booster",
                name="no_thirteenth_booster",
            ),
            migrations.AddField(
                model_name="booster",
                name="gift",
                field=models.BooleanField(default=False),
            ),
            migrations.AddField(
                model_name="booster",
                name="set",
                field=models.CharField(default="base", max_length=40),
            ),
            migrations.AddConstraint(
                model_name="booster",
                constraint=models.UniqueConstraint(fields=("player", "set", "number"), name="boosters_of_player"),
            ),
            migrations.AddConstraint(
                model_name="booster",
                constraint=models.CheckConstraint(
                    condition=models.Q(
                        ("number__gte", 1),
                        models.Q(("number__lte", 12), models.Q(("set", "base"), _negated=True), _connector="OR"),
                    ),
                    name="no_thirteenth_booster",
                ),
            ),
            migrations.AddConstraint(
                model_name="booster",
                constraint=models.CheckConstraint(
                    condition=models.Q(("gift", False), ("price", 0), _connector="OR"), name="a_gift_is_free"
                ),
            ),
        ),
        MakeImmutable("Booster", once="opened_at"),
        LimitBoosters(),
        migrations.AddField(
            model_name="booster",
            name="regular_price",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Sale",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "percent",
                    models.PositiveSmallIntegerField(
                        help_text="Taken off the set's regular price. The result is rounded down to whole coins.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="discount, %",
                    ),
                ),
                ("starts_at", models.DateTimeField(verbose_name="start")),
                ("ends_at", models.DateTimeField(verbose_name="end")),
                (
                    "card_set",
                    models.ForeignKey(
                        db_index=False,
                        limit_choices_to={"released": True},
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sales",
                        to="catalog.cardset",
                        verbose_name="card set",
                    ),
                ),
            ],
            options={
                "verbose_name": "sale",
                "verbose_name_plural": "sales",
                "indexes": [models.Index(fields=["card_set", "ends_at"], name="sales_of_set")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("percent__range", (1, 100))), name="discount_is_a_percentage"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("ends_at__gte", models.F("starts_at"))), name="sale_runs_forwards"
                    ),
                ],
            },
        ),
    ]
