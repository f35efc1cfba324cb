from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from collection.owed import chore

from .api.idempotency import KEY_LIFE
from .api.models import IdempotencyKey

BATCH = 2000


@chore("errands", every=60)
def forget_old_keys() -> bool:
    old = IdempotencyKey.objects.filter(created_at__lte=timezone.now() - KEY_LIFE)
    deleted, _by_model = IdempotencyKey.objects.filter(pk__in=old.values("pk")[:BATCH]).delete()
    return deleted == BATCH


@chore("errands", every=3600)
def forget_old_sessions() -> None:
    SessionStore.clear_expired()
