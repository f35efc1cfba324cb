from collection.accounts.models import Player
from collection.core.json import Json


def export(player: Player) -> Json:
    """The promo codes that a player has used, oldest first."""
    used = [
        {"code": redemption.promo_code.code, "amount": redemption.amount, "created_at": redemption.created_at}
        for redemption in player.redemptions.select_related("promo_code").order_by("pk")
    ]
    return {"promo_codes": used}
