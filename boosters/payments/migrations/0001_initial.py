import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

from collection.core.triggers import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("wallet", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CoinPack",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.SlugField(
                        help_text="The pack's name in the API.", max_length=40, unique=True, verbose_name="code"
                    ),
                ),
                (
                    "provider",
                    models.CharField(
                        choices=[("stripe", "Stripe"), ("yookassa", "YooKassa")], max_length=16, verbose_name="provider"
                    ),
                ),
                (
                    "coins",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="coins",
                    ),
                ),
                ("amount", models.PositiveIntegerField(verbose_name="price")),
                (
                    "currency",
                    models.CharField(
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z]{3}\\Z", "Give the currency's code of three Latin letters."
                            )
                        ],
                        verbose_name="currency",
                    ),
                ),
                ("on_sale", models.BooleanField(default=True, verbose_name="on sale")),
            ],
            options={
                "verbose_name": "coin pack",
                "verbose_name_plural": "coin packs",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("amount__gt", 0), ("coins__gt", 0)), name="pack_has_coins_and_price"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name="started"),
                ),
                ("stray", models.BooleanField(default=False)),
                ("pack", models.CharField(max_length=40, verbose_name="coin pack")),
                ("title", models.CharField(max_length=100)),
                ("site_url", models.TextField(blank=True)),
                (
                    "provider",
                    models.CharField(
                        choices=[("stripe", "Stripe"), ("yookassa", "YooKassa")], max_length=16, verbose_name="provider"
                    ),
                ),
                ("coins", models.PositiveIntegerField(verbose_name="coins")),
                ("amount", models.PositiveBigIntegerField(verbose_name="price")),
                ("currency", models.CharField(max_length=3, verbose_name="currency")),
                ("key", models.CharField(blank=True, max_length=255)),
                ("opening_until", models.DateTimeField(null=True)),
                ("checkout_url", models.TextField(blank=True)),
                ("handed_over", models.BooleanField(default=False)),
                (
                    "checkout_id",
                    models.CharField(
                        blank=True, db_index=True, max_length=255, verbose_name="checkout at the provider"
                    ),
                ),
                (
                    "charge_id",
                    models.CharField(blank=True, db_index=True, max_length=255, verbose_name="charge at the provider"),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "pending"),
                            ("cancelled", "cancelled"),
                            ("paid", "paid"),
                            ("partly_refunded", "partly refunded"),
                            ("refunded", "refunded"),
                            ("disputed", "disputed"),
                            ("held", "held for support"),
                        ],
                        default="pending",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("test", models.BooleanField(default=False, verbose_name="test payment")),
                ("received", models.PositiveBigIntegerField(default=0)),
                ("received_currency", models.CharField(blank=True, max_length=3)),
                ("refunded", models.PositiveBigIntegerField(default=0)),
                ("disputed", models.PositiveBigIntegerField(default=0)),
                ("credited", models.PositiveIntegerField(default=0, verbose_name="coins credited")),
                ("paid_at", models.DateTimeField(null=True)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("asked", models.PositiveIntegerField(default=0)),
                ("answered", models.PositiveIntegerField(default=0)),
                ("checked_at", models.DateTimeField(null=True, verbose_name="last checked")),
                ("trouble", models.CharField(blank=True, max_length=200, verbose_name="last failure")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payments",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "payment",
                "verbose_name_plural": "payments",
                "permissions": [
                    ("accept_payment", "Can credit payments found after a restore"),
                    ("view_takings", "Can view revenue and coins by day"),
                ],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("player", "the player"),
                            ("notification", "a notification"),
                            ("sweep", "a routine check"),
                            ("staff", "support"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "pending"),
                            ("cancelled", "cancelled"),
                            ("paid", "paid"),
                            ("partly_refunded", "partly refunded"),
                            ("refunded", "refunded"),
                            ("disputed", "disputed"),
                            ("held", "held for support"),
                        ],
                        max_length=16,
                    ),
                ),
                ("money", models.BigIntegerField(default=0)),
                (
                    "entry",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="wallet.entry"
                    ),
                ),
                (
                    "payment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="steps", to="payments.payment"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="payment",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="payments_due"),
        ),
        migrations.AddIndex(
            model_name="payment",
            index=models.Index(condition=models.Q(("status", "held")), fields=["created_at"], name="payments_held"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(fields=("player", "number"), name="payments_of_player"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True), fields=("player", "key"), name="one_payment_per_key"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                condition=models.Q(("checkout_id", ""), _negated=True),
                fields=("provider", "checkout_id"),
                name="one_payment_per_checkout",
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("credited__lte", models.F("coins"))), name="no_more_than_the_pack"
            ),
        ),
        MakeImmutable("Step"),
    ]
