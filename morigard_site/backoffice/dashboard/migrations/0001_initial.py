from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="DailyTotal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("players", "Players"),
                            ("funnel", "Funnel"),
                            ("revenue", "Revenue"),
                            ("coins", "Coins"),
                            ("held", "Held"),
                            ("boosters", "Boosters"),
                            ("matches", "Matches"),
                            ("first_mover", "First Mover"),
                            ("waits", "Waits"),
                            ("cards", "Cards"),
                        ],
                        max_length=16,
                    ),
                ),
                ("release", models.PositiveIntegerField(default=0)),
                ("day", models.DateField(db_index=True)),
                ("rows", models.JSONField()),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("topic", "release", "day"), name="one_total_per_day")],
            },
        ),
        migrations.CreateModel(
            name="Dashboard",
            fields=[
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("attempts", models.PositiveIntegerField(default=0, editable=False)),
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ("first_day", models.DateField()),
                ("first_open_day", models.DateField()),
                ("next_day", models.DateField()),
                ("next_cohort", models.DateField()),
                ("counted_at", models.DateTimeField(null=True)),
                ("filled_in_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "dashboard",
                "permissions": [("view_figures", "Can view all figures, revenue included")],
                "default_permissions": (),
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_dashboard")],
            },
        ),
    ]
