from collections.abc import Iterable, Iterator

from django.db.models import Count, F, Max

from collection.core.batches import in_batches

from ..audit import Posting, missing_entries, unexplained_entries
from ..models import Reason
from .models import PromoCode, Redemption


def audit_redemptions() -> Iterator[str]:
    """Every use of a promo code was counted and has its entry."""
    for posting in _disagreements():
        yield f"the use of a promo code ({posting.cause}) and the ledger disagree about {posting.amount} coins"
    counted = PromoCode.objects.annotate(uses=Count("redemptions"), last=Max("redemptions__number", default=0))
    for code in counted.exclude(uses=F("last")).iterator():
        yield f"promo code {code.pk} has {code.uses} uses, but counts {code.last} against its cap"


def _disagreements() -> Iterator[Posting]:
    for redemptions in in_batches(Redemption.objects.all()):
        yield from missing_entries(Reason.PROMO, _due_for(redemptions))
    yield from unexplained_entries(
        Reason.PROMO, lambda posted: _due_for(Redemption.objects.filter(player__in={each.player_id for each in posted}))
    )


def _due_for(redemptions: Iterable[Redemption]) -> list[Posting]:
    return [Posting(redemption.player_id, redemption.cause, redemption.amount) for redemption in redemptions]
