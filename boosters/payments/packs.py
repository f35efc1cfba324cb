from collection.accounts.models import Player
from collection.core.rules import BOOSTER_LIMIT
from collection.wallet.actions import balance_of
from collection.wallet.models import Economy

from .models import CoinPack
from .prices import objection_to
from .providers import configured


def packs_for(player: Player) -> list[CoinPack]:
    """What is on offer. Coins buy only boosters, so a player who can afford all that are left is offered nothing."""
    if not (providers := configured()):
        return []
    left = BOOSTER_LIMIT - player.boosters.count()
    if not left or balance_of(player) >= left * Economy.current().booster_price:
        return []
    packs = CoinPack.objects.filter(on_sale=True, provider__in=providers).order_by("provider", "coins", "code")
    # Release 1.0.0 stored packs that nobody can pay for.
    return [pack for pack in packs if not objection_to(pack.provider, pack.amount, pack.currency)]
