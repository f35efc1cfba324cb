from datetime import timedelta

from django.db.models import F
from knox.models import AuthToken

from collection.core.clock import trusted_now
from collection.core.due_work import periodic_task, process_due_rows

from .models import ResetRequest
from .resets import RETRY_AFTER, send_reset_links

# For this long the refusal can say that a token was ended, and not merely that it is unknown.
DEAD_TOKENS_KEPT = timedelta(days=30)


@periodic_task("errands", every=3600)
def forget_dead_tokens() -> None:
    """A suspended token stays for as long as its ban."""
    dead = AuthToken.objects.filter(expiry__lt=trusted_now() - DEAD_TOKENS_KEPT)
    dead.exclude(user__banned_at__lte=F("expiry")).delete()


@periodic_task("errands", every=5)
def sweep_reset_requests() -> bool:
    return process_due_rows(ResetRequest.objects.all(), send_reset_links, lease=RETRY_AFTER)
