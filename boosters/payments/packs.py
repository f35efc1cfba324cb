from collections.abc import Iterable

from collection.accounts.models import Player
from collection.wallet.actions import balance_of

from ..offers import Offer
from .models import CoinPack
from .prices import objection_to
from .providers import configured


def packs_for(player: Player, offers: Iterable[Offer]) -> list[CoinPack]:
    """Coins buy only boosters, so packs are offered only while one of these sets costs more than the player has."""
    if not (providers := configured()):
        return []
    costs = [offer.left * offer.price for offer in offers if offer.on_sale and offer.left]
    if not costs or balance_of(player) >= max(costs):
        return []
    packs = CoinPack.objects.filter(on_sale=True, provider__in=providers).order_by("provider", "coins", "code")
    # Release 1.0.0 stored packs that nobody can pay for.
    return [pack for pack in packs if not objection_to(pack.provider, pack.amount, pack.currency)]
