from django.apps.registry import Apps
from django.db import migrations, models


def start_from_the_last_sweep(apps: Apps, schema_editor: object) -> None:
    """The clock may be wrong right now, so the first reading and the web's first sign of life are not taken from it."""
    locks = apps.get_model("matches", "NamedLock").objects
    if swept := locks.filter(name="time").first():
        locks.get_or_create(name="web", defaults={"touched_at": swept.touched_at})
        apps.get_model("core", "ClockReading").objects.get_or_create(defaults={"at": swept.touched_at})


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
        ("core", "0001_initial"),
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.RenameModel("Study", "SolverJob"),
        migrations.RenameModel("Latch", "NamedLock"),
        migrations.AddField(
            model_name="solverjob",
            name="asked_by",
            field=models.CharField(db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="match",
            name="started_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["ended_at", "created_at"],
                name="matches_by_end",
            ),
        ),
        migrations.AddField(
            model_name="balancereport",
            name="applied_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="balancereport",
            name="set_code",
            field=models.CharField(db_default="base", default="base", max_length=40, verbose_name="card set"),
        ),
        migrations.RunPython(start_from_the_last_sweep, migrations.RunPython.noop),
    ]
