import django.core.validators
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
        migrations.AlterField(
            model_name="economy",
            name="queue_win_coins",
            field=models.PositiveIntegerField(
                default=25,
                help_text="Once each player has played three cards.",
                validators=[django.core.validators.MaxValueValidator(1000000000)],
                verbose_name="coins for a win in the queue",
            ),
        ),
    ]
