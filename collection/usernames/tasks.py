from collection.core.clock import trusted_now
from collection.core.due_work import periodic_task

from .models import FormerName


@periodic_task("errands", every=3600)
def forget_former_names() -> None:
    FormerName.objects.filter(held_until__lt=trusted_now()).delete()
