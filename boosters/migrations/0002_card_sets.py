from django.conf import settings
from django.db import migrations, models

from boosters.triggers import LimitBoosters
from collection.core.triggers import MakeImmutable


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
        MakeImmutable("Booster", once="opened_at"),
        LimitBoosters(),
    ]
