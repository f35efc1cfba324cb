from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def fold_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Where the key with е is taken, the one with ё stays, and both can still be used."""
    for model, column, oldest_first in [("accounts.Player", "name_key", "joined_at"), ("promo.PromoCode", "key", "pk")]:
        rows = apps.get_model(model).objects
        with_yo = rows.filter(**{f"{column}__contains": "ё"}).order_by(oldest_first)
        for pk, key in list(with_yo.values_list("pk", column)):
            folded = {column: key.replace("ё", "е")}
            if not rows.filter(**folded).exists():
                rows.filter(pk=pk).update(**folded)


class Migration(migrations.Migration):
    """Е and ё become one letter in the keys of players' names and of promo codes."""

    dependencies = [
        ("accounts", "0002_tokens_by_expiry"),
        ("morigard_site", "0002_move_idempotency_key"),
        ("promo", "0001_initial"),
    ]

    operations = [migrations.RunPython(fold_keys, migrations.RunPython.noop)]
