import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from collection.immutable import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Wallet",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("balance", models.BigIntegerField(default=0, verbose_name="balance")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Economy",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "welcome_coins",
                    models.PositiveIntegerField(
                        default=300,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="welcome coins",
                    ),
                ),
                (
                    "booster_price",
                    models.PositiveIntegerField(
                        default=100,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="booster price",
                    ),
                ),
            ],
            options={
                "verbose_name": "economy",
                "verbose_name_plural": "economy",
                "default_permissions": ("view", "change"),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_economy")],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("balance_after", models.BigIntegerField(verbose_name="balance after")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "welcome coins"),
                            ("booster", "booster"),
                            ("payment_reversal", "payment reversed"),
                        ],
                        max_length=32,
                        verbose_name="reason",
                    ),
                ),
                ("cause", models.CharField(max_length=100, verbose_name="cause")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="time")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
                "default_permissions": ("view",),
                "indexes": [models.Index(fields=["player", "id"], name="entries_of_player")],
                "constraints": [
                    models.UniqueConstraint(fields=("reason", "cause"), name="one_entry_per_cause"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("balance_after__gte", 0),
                            ("amount__gt", 0),
                            ("reason", "payment_reversal"),
                            _connector="OR",
                        ),
                        name="only_a_reversal_makes_debt",
                    ),
                ],
            },
        ),
        MakeImmutable("Entry"),
    ]
