from datetime import timedelta

from django.utils import timezone
from knox.models import AuthToken

from collection.owed import chore

# For this long a banned player's token still gets `banned`, which says more than `unauthenticated`.
DEAD_TOKENS_KEPT = timedelta(days=30)


@chore("errands", every=3600)
def forget_dead_tokens() -> None:
    AuthToken.objects.filter(expiry__lt=timezone.now() - DEAD_TOKENS_KEPT).delete()
