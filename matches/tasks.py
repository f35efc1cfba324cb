import logging
from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone

from collection.owed import BATCH, chore, work_through

from .actions import clocks, queue
from .models import Match, Status

logger = logging.getLogger(__name__)


@chore("clocks", every=1)
def sweep_clocks() -> bool:
    """Expire unanswered invites, and end the matches whose turn has run out."""
    now = clocks.keep_time()
    # Should this stall after keeping time, what fell due during the stall is not its to judge.
    timed = Match.objects.filter(Q(status=Status.WAITING) | Q(deadline__isnull=False), due_at__lte=now)
    return work_through(timed, lambda match: clocks.call_time(match.pk, now), lease=timedelta(seconds=2))


@chore("clocks", every=1)
def sweep_queue() -> bool:
    """Drop lapsed tickets, and pair those whose windows have grown to meet."""
    now = timezone.now()
    lapsed = queue.lapsed_tickets(now).values_list("pk", flat=True)[:BATCH]
    steps = [partial(queue.lapse_ticket, ticket_id, now) for ticket_id in lapsed]
    steps += [partial(queue.pair_tickets, *pair) for pair in queue.due_pairs(now)[:BATCH]]
    done = 0
    for step in steps:
        try:
            step()
            done += 1
        except Exception:
            logger.exception("The queue failed on %s", step.args)
    return done >= BATCH
