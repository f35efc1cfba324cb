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
            name="Booster",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="number")),
                ("price", models.PositiveIntegerField(verbose_name="price")),
                ("bought_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="bought")),
                ("opened_at", models.DateTimeField(null=True, verbose_name="opened")),
                ("pool", models.JSONField(default=list)),
                ("cards", models.JSONField(default=list)),
                ("rewards", models.JSONField(default=list)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="boosters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "release",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.release",
                    ),
                ),
                (
                    "secret",
                    models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, to="draws.secret"),
                ),
            ],
            options={
                "verbose_name": "booster",
                "verbose_name_plural": "boosters",
                "default_permissions": ("view",),
                "constraints": [
                    models.UniqueConstraint(fields=("player", "number"), name="boosters_of_player"),
                    models.CheckConstraint(
                        condition=models.Q(("number__range", (1, 12))), name="no_thirteenth_booster"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("opened_at", None), ("release", None), ("secret", None)),
                            models.Q(
                                ("opened_at__isnull", False),
                                ("release__isnull", False),
                                ("secret__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="booster_is_sealed_or_opened",
                    ),
                ],
            },
        ),
        MakeImmutable("Booster", once="opened_at"),
    ]
