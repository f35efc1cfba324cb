from datetime import timedelta

from knox.models import AuthToken

from collection.core.clock import trusted_now
from collection.core.due_work import periodic_task, process_due_rows

from .models import ResetRequest
from .resets import RETRY_AFTER, send_reset_links

# For this long a banned player's token still gets `banned`, which says more than `unauthenticated`.
DEAD_TOKENS_KEPT = timedelta(days=30)


@periodic_task("errands", every=3600)
def forget_dead_tokens() -> None:
    AuthToken.objects.filter(expiry__lt=trusted_now() - DEAD_TOKENS_KEPT).delete()


@periodic_task("errands", every=5)
def sweep_reset_requests() -> bool:
    return process_due_rows(ResetRequest.objects.all(), send_reset_links, lease=RETRY_AFTER)
