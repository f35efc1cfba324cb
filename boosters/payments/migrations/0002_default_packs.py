"""A migration runs once, so packs that the operator has deleted stay deleted."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# By the coins in the pack. At the default economy, the largest completes a new player's collection.
PRICES = {
    ("stripe", "USD"): {200: 199, 500: 399, 900: 599},
    ("yookassa", "RUB"): {200: 14900, 500: 29900, 900: 44900},
}


def add_packs(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    packs = apps.get_model("payments", "CoinPack").objects.using(schema_editor.connection.alias)
    for (provider, currency), prices in PRICES.items():
        for coins, amount in prices.items():
            code = f"{currency.lower()}-{coins}"
            packs.create(code=code, provider=provider, coins=coins, amount=amount, currency=currency)


class Migration(migrations.Migration):
    dependencies = [("payments", "0001_initial")]

    operations = [migrations.RunPython(add_packs, migrations.RunPython.noop)]
