from datetime import timedelta

from django.utils import timezone
from knox.models import AuthToken

from collection.core.due_work import periodic_task

from .resets import send_reset_mails

# For this long a banned player's token still gets `banned`, which says more than `unauthenticated`.
DEAD_TOKENS_KEPT = timedelta(days=30)


@periodic_task("errands", every=3600)
def forget_dead_tokens() -> None:
    AuthToken.objects.filter(expiry__lt=timezone.now() - DEAD_TOKENS_KEPT).delete()


@periodic_task("errands", every=5)
def sweep_reset_requests() -> bool:
    return send_reset_mails()
