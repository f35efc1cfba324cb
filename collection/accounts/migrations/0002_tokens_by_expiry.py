from django.db import migrations


class Migration(migrations.Migration):
    """Knox has no index by which to find dead tokens. Its table needs the player's, so this cannot be in the first."""

    dependencies = [("accounts", "0001_initial"), ("knox", "0009_extend_authtoken_field")]

    operations = [
        migrations.RunSQL("CREATE INDEX tokens_by_expiry ON knox_authtoken (expiry)", "DROP INDEX tokens_by_expiry")
    ]
