from collections.abc import Iterator

from django.db.models import Count, F, Max

from collection.accounts.audit import each_player

from ..models import Reason
from .models import PromoCode


def audit_redemptions() -> Iterator[str]:
    """Every use of a promo code was counted and has its entry."""
    for player in each_player("redemptions", "entries"):
        due = {(redemption.cause, redemption.amount) for redemption in player.redemptions.all()}
        paid = {(entry.cause, entry.amount) for entry in player.entries.all() if entry.reason == Reason.PROMO}
        for cause, amount in due ^ paid:
            yield f"the use of a promo code ({cause}) and the ledger disagree about {amount} coins"
    counted = PromoCode.objects.annotate(uses=Count("redemptions"), last=Max("redemptions__number", default=0))
    for code in counted.exclude(uses=F("last")):
        yield f"promo code {code.pk} has {code.uses} uses, but counts {code.last} against its cap"
