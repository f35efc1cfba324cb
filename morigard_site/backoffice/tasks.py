import logging
from contextlib import suppress

from django.contrib.sessions.models import Session

from collection.accounts.models import Erased, Erasure
from collection.core.clock import trusted_now
from collection.core.due_work import BATCH, periodic_task, process_due_rows

from .bans import process_due_bans
from .erasure import SECOND_PASS_AFTER, erase_player, erase_traces, stale_guests

logger = logging.getLogger(__name__)


@periodic_task("errands", every=3600)
def erase_stale_guests() -> bool:
    erased = 0
    for guest in stale_guests()[:BATCH]:
        try:
            with suppress(Erased):  # by another worker's sweep
                erase_player(guest)
            erased += 1
        except Exception:
            logger.exception("Guest %s could not be erased", guest.pk)
    return erased > 0


@periodic_task("errands", every=60)
def finish_erasures() -> bool:
    return process_due_rows(Erasure.objects.select_related("player"), _finish, lease=SECOND_PASS_AFTER)


def _finish(erasure: Erasure) -> None:
    erase_traces(erasure.player)
    erasure.delete()


@periodic_task("errands", every=2)
def sweep_bans() -> bool:
    return process_due_bans()


@periodic_task("errands", every=3600)
def forget_old_sessions() -> None:
    Session.objects.filter(expire_date__lt=trusted_now()).delete()
