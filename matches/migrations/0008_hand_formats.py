from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_fair_queue"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="dropped",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="solverjob",
            name="kind",
            field=models.CharField(
                choices=[
                    ("analysis", "Analysis"),
                    ("advice", "Advice"),
                    ("suggestion", "Suggestion"),
                    ("strongest_hands", "Strongest Hands"),
                ],
                max_length=16,
            ),
        ),
    ]
