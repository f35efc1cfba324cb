import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from collection.core.triggers import MakeImmutable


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
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                (
                    "welcome_coins",
                    models.PositiveIntegerField(
                        default=300,
                        help_text="Given once to each new player or guest.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="welcome coins",
                    ),
                ),
                (
                    "booster_price",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="A collection takes twelve.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="booster price",
                    ),
                ),
                (
                    "queue_win_coins",
                    models.PositiveIntegerField(
                        default=25,
                        help_text="Only for a duel played to a full board.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins for a win in the queue",
                    ),
                ),
                (
                    "queue_draw_coins",
                    models.PositiveIntegerField(
                        default=8,
                        help_text="To each player.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins for a draw in the queue",
                    ),
                ),
                (
                    "queue_loss_coins",
                    models.PositiveIntegerField(
                        default=2,
                        help_text="Nothing is paid to a player who leaves.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins for a loss in the queue",
                    ),
                ),
                (
                    "normal_bot_coins",
                    models.PositiveIntegerField(
                        default=8,
                        help_text="The easy bot pays nothing.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins for beating the normal bot",
                    ),
                ),
                (
                    "hard_bot_coins",
                    models.PositiveIntegerField(
                        default=20,
                        help_text="A draw with a bot pays nothing.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins for beating the hard bot",
                    ),
                ),
                (
                    "daily_reward_cap",
                    models.PositiveIntegerField(
                        default=200,
                        help_text="The most that matches pay a player in a UTC day.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="daily cap on rewards",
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
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("balance_after", models.BigIntegerField(verbose_name="balance after")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "welcome coins"),
                            ("booster", "booster"),
                            ("match", "match reward"),
                            ("support", "from support"),
                            ("promo", "promo code"),
                            ("payment", "payment"),
                            ("payment_reversal", "payment reversed"),
                        ],
                        max_length=32,
                        verbose_name="reason",
                    ),
                ),
                ("cause", models.CharField(max_length=100, verbose_name="cause")),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="note")),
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
                (
                    "staff",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="staff",
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(fields=["player", "id"], name="entries_of_player"),
                    models.Index(fields=["created_at"], name="entries_by_time"),
                ],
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
