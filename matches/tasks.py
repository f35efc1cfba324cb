import logging
from datetime import timedelta
from functools import partial

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from collection.core.due_work import BATCH, periodic_task, process_due_rows

from .actions import bots, clocks, queue, reports, solver_jobs
from .models import BalanceReport, Match, SolverJob, Status
from .solver_pool import ANALYSIS_POOL

logger = logging.getLogger(__name__)


@periodic_task("clocks", every=1)
def sweep_clocks() -> bool:
    """Expire unanswered invites, and end the matches whose turn has run out."""
    now = clocks.record_sweep()
    # Only deadlines up to `now` count: if this thread stalls, the stall is an outage and must cost nobody a match.
    timed = Match.objects.filter(Q(status=Status.WAITING) | Q(deadline__isnull=False), due_at__lte=now)
    return process_due_rows(timed, lambda match: clocks.enforce_deadline(match.pk, now), lease=timedelta(seconds=2))


@periodic_task("clocks", every=1)
def sweep_queue() -> bool:
    """Drop lapsed tickets, and pair those whose windows have grown to meet."""
    now = timezone.now()
    lapsed = queue.lapsed_tickets(now).values_list("pk", flat=True)[:BATCH]
    steps = [partial(queue.lapse_ticket, ticket_id, now=now) for ticket_id in lapsed]
    steps += [partial(queue.pair_tickets, *pair) for pair in queue.due_pairs(now)[:BATCH]]
    done = 0
    for step in steps:
        try:
            step()
            done += 1
        except Exception:
            logger.exception("The queue failed on %s", step.args)
            queue.postpone_tickets(*step.args)
    return done >= BATCH


@shared_task
def move_bot(match_id: str) -> None:
    # A player with many bot matches is left to the sweep, which takes turns one by one, so others are not held up.
    if not bots.has_many_bot_turns(match_id):
        _move_bots(pk=match_id)


# While Redis is down no job arrives, and a player waits up to this long for a bot's move.
@periodic_task("bots", every=0.25)
def sweep_bots() -> bool:
    return _move_bots()


def _move_bots(**which: object) -> bool:
    waiting_for_bot = Match.objects.filter(status=Status.PLAYING, deadline=None, **which)
    return process_due_rows(waiting_for_bot, bots.play_for_bot, lease=timedelta(seconds=5))


@periodic_task("bots", every=600, after=5)  # a little after start-up, so as not to slow it
def warm_up_bots() -> None:
    bots.warm_up()


@shared_task
def run_solver_job(job_id: int) -> None:
    process_due_rows(SolverJob.objects.filter(pk=job_id), solver_jobs.run_job, SolverJob.LEASE)


@periodic_task("studies", every=1)
def sweep_solver_jobs() -> bool:
    return process_due_rows(SolverJob.objects.all(), solver_jobs.run_job, SolverJob.LEASE)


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
