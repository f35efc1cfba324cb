import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("username", models.CharField(max_length=40)),
                ("name_key", models.CharField(db_index=True, max_length=120)),
                ("lookalike_key", models.CharField(db_index=True, max_length=80)),
                ("held_until", models.DateTimeField(db_index=True)),
                ("by_staff", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="WordList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "anywhere",
                    models.TextField(
                        blank=True,
                        help_text="For long words and roots. With “toad” here, Toad, bigtoad and Toadstool are all refused.",
                        max_length=20000,
                        verbose_name="refused anywhere in a name",
                    ),
                ),
                (
                    "whole",
                    models.TextField(
                        blank=True,
                        help_text="For short words. With “rat” here, Rat99, old_rat and BigRat are refused, but Pirate is not.",
                        max_length=20000,
                        verbose_name="refused only as a word of its own",
                    ),
                ),
                (
                    "innocent",
                    models.TextField(
                        blank=True,
                        help_text="These pass although a refused word is inside them, such as “toadstool”.",
                        max_length=20000,
                        verbose_name="innocent words",
                    ),
                ),
            ],
            options={
                "verbose_name": "words refused in names",
                "verbose_name_plural": "words refused in names",
                "default_permissions": ("view", "change"),
                "constraints": [models.CheckConstraint(condition=models.Q(("pk", 1)), name="one_word_list")],
            },
        ),
    ]
