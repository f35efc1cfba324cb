import logging
from datetime import timedelta
from functools import partial

from celery import shared_task
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from collection.core.due_work import BATCH, periodic_task, process_due_rows
from collection.core.fair_queue import FairQueue

from .actions import bots, clocks, outages, queue, reports, solver_jobs
from .ladder.ranks import merge_counts
from .models import BalanceReport, Level, Match, Seat, SolverJob, Status
from .solver_pool import ANALYSIS_POOL, HARD_BOT_POOL

logger = logging.getLogger(__name__)

BOT_LEASE = timedelta(seconds=5)

_BOT_TO_MOVE = Match.objects.filter(status=Status.PLAYING, deadline=None)
_IS_HARD = Exists(Seat.objects.filter(match=OuterRef("pk"), bot=Level.HARD))
_PLAYER = Subquery(Seat.objects.filter(match=OuterRef("pk"), number=0).values("player"))

QUICK_TURNS = FairQueue(_BOT_TO_MOVE.filter(~_IS_HARD), _PLAYER, bots.play_for_bot, BOT_LEASE, at_once=4)
# The `bots` queue has four threads for jobs, and one of them must always be left for the quick levels.
HARD_TURNS = FairQueue(
    _BOT_TO_MOVE.filter(_IS_HARD), _PLAYER, bots.play_for_bot, BOT_LEASE, at_once=min(HARD_BOT_POOL.size, 3)
)
SOLVER_JOBS = FairQueue(
    SolverJob.objects.all(), F("asked_by"), solver_jobs.run_job, SolverJob.LEASE, at_once=ANALYSIS_POOL.size
)
# A job serves whoever is next, and then a few more whose own jobs found the solver busy. The sweep does the rest.
ROWS_PER_JOB = 3


@periodic_task("clocks", every=1)
def sweep_clocks() -> bool:
    """Expire unanswered invites, and end the matches whose turn has run out."""
    outages.record_sweep()
    if (now := outages.served_until()) is None:
        return False
    timed = Match.objects.filter(Q(status=Status.WAITING) | Q(deadline__isnull=False), due_at__lte=now)
    return process_due_rows(timed, lambda match: clocks.enforce_deadline(match.pk, now), lease=timedelta(seconds=2))


@periodic_task("clocks", every=1)
def sweep_queue() -> bool:
    """Drop lapsed and illegal tickets, and pair those whose windows have grown to meet."""
    if (served := outages.served_until()) is None:
        return False
    lapsed = queue.lapsed_tickets(served).values_list("pk", flat=True)[:BATCH]
    steps = [partial(queue.lapse_ticket, ticket_id, now=served) for ticket_id in lapsed]
    steps += [partial(queue.drop_illegal_ticket, ticket_id) for ticket_id in queue.illegal_tickets()[:BATCH]]
    if not outages.web_is_silent():  # or a duel would begin for players who cannot be told of it
        steps += [partial(queue.pair_tickets, *pair) for pair in queue.due_pairs(timezone.now())[:BATCH]]
    done = 0
    for step in steps:
        try:
            step()
            done += 1
        except Exception:
            logger.exception("The queue failed on %s", step.args)
            queue.postpone_tickets(*step.args)
    return done >= BATCH


@periodic_task("errands", every=10)
def merge_rating_counts() -> bool:
    return merge_counts()


@shared_task
def move_bot(match_id: str) -> None:
    turns = HARD_TURNS if Match.objects.filter(_IS_HARD, pk=match_id).exists() else QUICK_TURNS
    turns.process(ROWS_PER_JOB)


# While Redis is down no job arrives, and a player waits up to this long for a bot's move.
@periodic_task("bots", every=0.25)
def sweep_quick_bots() -> bool:
    return QUICK_TURNS.process()


@periodic_task("bots", every=0.25, thread="hard")
def sweep_hard_bots() -> bool:
    return HARD_TURNS.process()


@periodic_task("bots", every=600, after=2)  # a little after start-up, so as not to slow it
def warm_up_quick_bots() -> None:
    bots.warm_up(Level.NORMAL)


@periodic_task("bots", every=600, after=5, thread="hard")
def warm_up_hard_bots() -> None:
    bots.warm_up(Level.HARD)


@shared_task
def run_solver_job(job_id: int) -> None:
    """`job_id` is the request that queued this job, which need not be the next in line."""
    SOLVER_JOBS.process(ROWS_PER_JOB)


@periodic_task("studies", every=1)
def sweep_solver_jobs() -> bool:
    return SOLVER_JOBS.process()


@periodic_task("studies", every=60)
def clean_up_solver_jobs() -> None:
    ANALYSIS_POOL.stop_idle(idle_seconds=600)
    SolverJob.objects.filter(keep_until__lt=timezone.now()).delete()


@shared_task
def make_report(report_id: int) -> None:
    process_due_rows(BalanceReport.objects.filter(pk=report_id), reports.make_report, BalanceReport.LEASE)


@periodic_task("reports", every=2)
def sweep_reports() -> bool:
    return process_due_rows(BalanceReport.objects.all(), reports.make_report, BalanceReport.LEASE)
