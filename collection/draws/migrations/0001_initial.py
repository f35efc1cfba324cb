import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from collection.core.triggers import MakeImmutable


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "id",
                    models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"),
                ),
                ("value", models.CharField(editable=False, max_length=64)),
                (
                    "used_for",
                    models.CharField(choices=[("booster", "Booster"), ("match", "Match")], max_length=16, null=True),
                ),
                ("nonce", models.CharField(blank=True, max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="secrets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("used_for", None)),
                        fields=("player",),
                        name="one_unused_secret_per_player",
                    )
                ],
            },
        ),
        MakeImmutable("Secret", once="used_for"),
    ]
