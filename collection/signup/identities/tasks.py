from datetime import timedelta

from collection.core.clock import trusted_now
from collection.core.due_work import periodic_task

from .models import BannedIdentity, SpentNonce

# Far longer than a nonce is good for, so that a clock that is put back revives none.
SPENT_NONCES_KEPT = timedelta(days=1)


@periodic_task("errands", every=3600)
def forget_nonces_and_ended_bans() -> None:
    now = trusted_now()
    SpentNonce.objects.filter(spent_at__lt=now - SPENT_NONCES_KEPT).delete()
    BannedIdentity.objects.filter(ends_at__lt=now).delete()
