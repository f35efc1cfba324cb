from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_started_at"),
    ]

    operations = [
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
    ]
