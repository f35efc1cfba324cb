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
        ("catalog", "0002_card_sets"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("uuid", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("title_en", models.CharField(blank=True, max_length=100, verbose_name="English title")),
                ("body_en", models.TextField(blank=True, max_length=2000, verbose_name="English text")),
                ("title_ru", models.CharField(blank=True, max_length=100, verbose_name="Russian title")),
                ("body_ru", models.TextField(blank=True, max_length=2000, verbose_name="Russian text")),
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
                    "booster_value",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="coins in place of a booster",
                    ),
                ),
                (
                    "audience",
                    models.CharField(
                        choices=[
                            ("everyone", "Everyone"),
                            ("player", "One player"),
                            ("active", "Those who were active in a period"),
                            ("paid", "Those who have paid"),
                            ("completed", "Those who have completed a set"),
                            ("hands", "Those whose saved hand has a changed card"),
                        ],
                        default="everyone",
                        max_length=16,
                        verbose_name="recipients",
                    ),
                ),
                ("active_from", models.DateTimeField(blank=True, null=True, verbose_name="active from")),
                ("active_until", models.DateTimeField(blank=True, null=True, verbose_name="active until")),
                ("cause", models.CharField(blank=True, max_length=100)),
                ("leaves_out_author", models.BooleanField(default=False)),
                ("send_at", models.DateTimeField(blank=True, null=True, verbose_name="time of sending")),
                ("sent_at", models.DateTimeField(null=True)),
                ("recipient_count", models.PositiveIntegerField(null=True, verbose_name="number of recipients")),
                ("expires_at", models.DateTimeField(blank=True, null=True, verbose_name="expiry")),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "card_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.cardset",
                        verbose_name="boosters' set",
                    ),
                ),
                (
                    "completed_set",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.cardset",
                        verbose_name="completed set",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="catalog.release"
                    ),
                ),
            ],
            options={
                "verbose_name": "message",
                "verbose_name_plural": "messages",
                "permissions": [
                    ("view_message", "Can view messages to players"),
                    ("add_message", "Can send messages to players"),
                    ("withdraw_message", "Can withdraw messages to players"),
                ],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Unread"), (2, "Gift Waiting"), (3, "Done"), (4, "Gone")], default=1
                    ),
                ),
                ("changed_at", models.DateTimeField(null=True)),
                ("cards", models.JSONField(default=list)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="deliveries", to="inbox.message"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("coins", models.PositiveBigIntegerField()),
                ("boosters", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="claims", to="inbox.message"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="messages_due"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["audience", "sent_at"], name="messages_by_audience"),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["player"], name="messages_to_player"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(
                condition=models.Q(("cause", ""), _negated=True),
                fields=("player", "cause"),
                name="one_message_per_cause",
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.CheckConstraint(
                condition=models.Q(("audience", "player"), ("player", None), _connector="XOR"),
                name="only_a_personal_message_has_a_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("boosters", 0),
                    models.Q(
                        ("card_set__isnull", False),
                        models.Q(("sent_at", None), ("booster_value__isnull", False), _connector="OR"),
                    ),
                    _connector="OR",
                ),
                name="given_boosters_have_a_set_and_a_value",
            ),
        ),
        migrations.AddConstraint(
            model_name="delivery",
            constraint=models.UniqueConstraint(fields=("player", "message"), name="one_delivery_of_a_message"),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("player", "message"), name="one_claim_of_a_gift"),
        ),
        MakeImmutable("Claim"),
    ]
