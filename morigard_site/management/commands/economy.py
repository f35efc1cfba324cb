from typing import Any

from django.core.management import CommandParser

from collection.wallet.actions import set_economy
from collection.wallet.models import MAX_COINS_AT_ONCE, Economy

from ...runtime.preparation import prepare_site
from ..base import SiteCommand, whole_number

FIGURES = [field.name for field in Economy._meta.fields if field.editable]


class Command(SiteCommand):
    help = "Show the economy, or change it. Running servers follow at once."

    def add_arguments(self, parser: CommandParser) -> None:
        for name in FIGURES:
            parser.add_argument(f"--{name.replace('_', '-')}", type=whole_number(0, MAX_COINS_AT_ONCE), metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_site()
        changes = {name: options[name] for name in FIGURES if options[name] is not None}
        economy = set_economy(**changes) if changes else Economy.current()
        for name in FIGURES:
            self.stdout.write(f"{name.replace('_', '-')}: {getattr(economy, name)}")
