"""The metadata sent with a checkout. It is enough to rebuild the payment if a restore has lost its row."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings

from collection.accounts.models import Player

from .models import Payment


class Metadata(NamedTuple):
    payment_id: UUID
    player: Player | None
    pack: str
    coins: int
    amount: int
    currency: str


def write_metadata(payment: Payment) -> dict[str, str]:
    return {
        "morigard_site": _host(payment.site_url),
        "payment_id": str(payment.pk),
        "player_id": str(payment.player_id),
        "pack": payment.pack,
        "coins": str(payment.coins),
        "price": f"{payment.amount} {payment.currency}",
    }


def read_metadata(metadata: Mapping[str, str]) -> Metadata | None:
    """None if the checkout is not this site's: the account at the provider may serve other shops too."""
    try:
        site, (amount, currency) = metadata["morigard_site"], metadata["price"].split()
        player = Player.objects.filter(pk=UUID(metadata["player_id"])).first()
        parsed = Metadata(
            UUID(metadata["payment_id"]), player, metadata["pack"], int(metadata["coins"]), int(amount), currency
        )
    except (KeyError, ValueError):
        return None
    # A known player also identifies the site, which may have moved to another address.
    return parsed if player or site == _host(settings.PUBLIC_URL) else None


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""
