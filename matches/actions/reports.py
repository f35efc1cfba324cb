"""The balance report: the draft against the live release."""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import Card
from collection.catalog.draft import draft_cards
from collection.catalog.invariants import catalog_faults
from collection.catalog.models import CatalogState
from collection.catalog.releases import catalog_at
from collection.core.due_work import enqueue_on_commit
from collection.core.refusals import Refusal

from ..models import BalanceReport
from ..solver.messages import DEFAULT_DUELS, Estimate
from ..solver_pool import REPORT_POOL, SolverError, for_solver

Standing = BalanceReport.Standing
DEFAULT_SEED = 1
MAX_SEED = 2**31 - 1


class DraftUnplayable(Refusal):
    default_code = "draft_unplayable"
    default_detail = _("The draft breaks the rules of the catalog, so it cannot be played. Mend it first.")


def draft_is_playable() -> bool:
    return not catalog_faults(draft_cards())


def order_report(seed: int = DEFAULT_SEED, duels: int = DEFAULT_DUELS, *, as_job: bool = True) -> BalanceReport:
    """Take a copy of the draft to report on. Unless `as_job`, the caller goes on to `make_report`. Locks nothing."""
    draft = draft_cards()
    if catalog_faults(draft):
        raise DraftUnplayable
    cards = [asdict(card) for card in draft]
    report = BalanceReport(draft=cards, live_id=CatalogState.objects.get().live_id, seed=seed, duels=duels)
    if not as_job:
        report.attempts, report.due_at = 1, timezone.now() + report.LEASE
        report.save()
        return report
    # A second click on the button shows the report that the first began.
    under_way = BalanceReport.objects.filter(due_at__isnull=False, live=report.live_id, seed=seed, duels=duels)
    for other in under_way:
        if other.draft == cards:
            return other
    report.due_at = timezone.now()
    report.save()
    enqueue_on_commit("matches.tasks.make_report", report.pk)
    return report


def make_report(report: BalanceReport, show_progress: Callable[[float], object] = lambda progress: None) -> None:
    if report.attempts > 1:
        # An earlier attempt died. It is not retried, since this very report may be what killed it.
        _conclude(report, Standing.INTERRUPTED)
        return

    def on_progress(progress: float) -> None:
        report.extend_lease(standing=Standing.RUNNING, progress=progress)
        show_progress(progress)

    on_progress(0)
    draft, live = (Card(**card) for card in report.draft), catalog_at(report.live_id).cards.values()
    try:
        report.result = REPORT_POOL.run(
            "balance", on_progress, draft=for_solver(draft), live=for_solver(live), seed=report.seed, duels=report.duels
        )
    except SolverError as error:
        _conclude(report, Standing.FAILED, str(error))
    except KeyboardInterrupt:
        _conclude(report, Standing.INTERRUPTED)
        raise
    else:
        _conclude(report, Standing.DONE)
    finally:
        REPORT_POOL.stop_idle(0)


def _conclude(report: BalanceReport, standing: Standing, error: str = "") -> None:
    report.standing, report.error = standing, error
    report.save(update_fields=["standing", "error", "result", *report.reschedule(None)])


class SimulatedEffects(NamedTuple):
    report: BalanceReport
    effects: dict[str, Estimate]  # by code: the change in a duel's points from holding the card


def latest_card_effects() -> SimulatedEffects | None:
    """The latest report's figures for the live cards, less those that it played with other values."""
    report = BalanceReport.objects.filter(standing=Standing.DONE).order_by("pk").last()
    if report is None or report.result is None:
        return None
    live = {
        (card.code, card.race, card.values) for card in catalog_at(CatalogState.objects.get().live_id).cards.values()
    }
    effects: dict[str, Estimate] = {}
    for side, cards in (
        ("live", catalog_at(report.live_id).cards.values()),
        ("draft", [Card(**c) for c in report.draft]),
    ):
        same = {card.code for card in cards if (card.code, card.race, card.values) in live}
        for tier in report.result[side]["tiers"].values():
            effects |= {code: effect for code, effect in tier["card_effects"].items() if code in same}
    return SimulatedEffects(report, effects)
