from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def rename_permission(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Django makes a permission once, and never updates its name."""
    permissions = apps.get_model("auth", "Permission").objects.using(schema_editor.connection.alias)
    permissions.filter(content_type__app_label="payments", codename="accept_payment").update(
        name="Can credit held payments"
    )


def unquote_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A payment stores its own Idempotency-Key."""
    import_module("collection.core.migrations.0001_initial").unquote_keys(apps, schema_editor, "payments.Payment")


class Migration(migrations.Migration):
    dependencies = [("auth", "0012_alter_user_first_name_max_length"), ("payments", "0002_default_packs")]

    operations = [
        migrations.AlterModelOptions(
            name="payment",
            options={
                "default_permissions": ("view",),
                "permissions": [
                    ("accept_payment", "Can credit held payments"),
                    ("view_takings", "Can view revenue and coins by day"),
                ],
                "verbose_name": "payment",
                "verbose_name_plural": "payments",
            },
        ),
        migrations.AddField(model_name="payment", name="accepted", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="payment", name="clearing", field=models.BooleanField(default=False)),
        migrations.AddField(model_name="payment", name="refusal", field=models.TextField(blank=True)),
        migrations.AddField(model_name="payment", name="request", field=models.TextField(blank=True)),
        migrations.AddField(model_name="payment", name="return_url", field=models.TextField(blank=True)),
        migrations.AddField(model_name="payment", name="tax", field=models.PositiveBigIntegerField(default=0)),
        migrations.RunPython(rename_permission, migrations.RunPython.noop),
        migrations.RunPython(unquote_keys, migrations.RunPython.noop),
    ]
