from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="ownedcard",
            name="set",
            field=models.CharField(default="base", max_length=40),
        ),
        migrations.AddIndex(
            model_name="ownedcard",
            index=models.Index(fields=["player", "set"], name="cards_of_player_by_set"),
        ),
    ]
