from dataclasses import asdict

from django.db import transaction

from .models import CatalogState, Release
from .releases import is_frozen
from .shipped import shipped_cards


@transaction.atomic
def install_shipped_catalog() -> None:
    """Publish the shipped cards as release 1, unless there is a catalog. Locks nothing."""
    if not CatalogState.objects.exists():
        release = Release.objects.create(version=1, cards=[asdict(card) for card in shipped_cards()])
        CatalogState.objects.create(live=release)


def freeze_catalog() -> None:
    """A step of every sale. Only the first ones lock the catalog."""
    if not is_frozen():
        CatalogState.objects.filter(frozen=False).update(frozen=True)
