from django.db import migrations, models

from collection.accounts.addresses import validate_deliverable


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_tokens_by_expiry")]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="email",
            field=models.EmailField(
                blank=True, max_length=254, validators=[validate_deliverable], verbose_name="e-mail"
            ),
        )
    ]
