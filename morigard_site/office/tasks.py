import logging
from contextlib import suppress

from collection.accounts.models import Erased, Erasure
from collection.owed import BATCH, chore, work_through

from .erasure import SECOND_LOOK_AFTER, erase_player, forget_answers_about, stale_guests

logger = logging.getLogger(__name__)


@chore("errands", every=3600)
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


@chore("errands", every=60)
def finish_erasures() -> bool:
    return work_through(Erasure.objects.select_related("player"), _finish, lease=SECOND_LOOK_AFTER)


def _finish(erasure: Erasure) -> None:
    forget_answers_about(erasure.player)
    erasure.delete()
