from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models

MIN_TIME, MAX_TIME = datetime(1, 1, 2, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)


def keep_within_the_calendar(apps: Any, schema_editor: Any) -> None:
    """An expiry in the calendar's last hours, typed to mean "never", has no date in a zone east of UTC."""
    codes = apps.get_model("promo", "PromoCode").objects
    codes.filter(expires_at__gt=MAX_TIME).update(expires_at=MAX_TIME)
    codes.filter(expires_at__lt=MIN_TIME).update(expires_at=MIN_TIME)


class Migration(migrations.Migration):
    dependencies = [
        ("promo", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="promocode",
            name="starts_at",
            field=models.DateTimeField(
                blank=True, help_text="Leave empty for a code that works at once.", null=True, verbose_name="starts"
            ),
        ),
        migrations.AlterField(
            model_name="promocode",
            name="expires_at",
            field=models.DateTimeField(
                blank=True, help_text="Leave empty for a code that never expires.", null=True, verbose_name="expires"
            ),
        ),
        migrations.RunPython(keep_within_the_calendar, migrations.RunPython.noop),
    ]
