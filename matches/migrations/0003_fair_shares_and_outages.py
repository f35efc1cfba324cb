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
        ("core", "0002_clock_reading"),
        ("matches", "0002_plain_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="solverjob",
            name="asked_by",
            field=models.CharField(db_default="", default="", max_length=64),
        ),
        migrations.RunPython(start_from_the_last_sweep, migrations.RunPython.noop),
    ]
