from .clock import trusted_now
from .due_work import periodic_task
from .idempotency import KEY_LIFE
from .models import IdempotencyKey

BATCH = 2000


@periodic_task("errands", every=60)
def forget_old_keys() -> bool:
    old = IdempotencyKey.objects.filter(created_at__lte=trusted_now() - KEY_LIFE)
    deleted, _by_model = IdempotencyKey.objects.filter(pk__in=old.values("pk")[:BATCH]).delete()
    return deleted == BATCH
