from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wallet", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="reason",
            field=models.CharField(
                choices=[
                    ("welcome", "welcome coins"),
                    ("booster", "booster"),
                    ("match", "match reward"),
                    ("support", "from support"),
                    ("promo", "promo code"),
                    ("gift", "gift in a message"),
                    ("payment", "payment"),
                    ("payment_reversal", "payment reversed"),
                ],
                max_length=32,
                verbose_name="reason",
            ),
        ),
    ]
