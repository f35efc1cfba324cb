"""The balance report: a set's draft against the live release."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from collection.catalog.card import BASE_SET, SIDES, Card, by_set
from collection.catalog.draft import Drafts, read_drafts, release_cards
from collection.catalog.invariants import Fault, catalog_faults
from collection.catalog.models import CatalogState, DraftCard
from collection.catalog.refusals import CatalogRefusal
from collection.core.due_work import enqueue_on_commit

from ..models import BalanceReport
from ..solver.messages import DEFAULT_DUELS, Estimate, Expansion
from ..solver_pool import REPORT_POOL, SolverError, for_solver

Standing = BalanceReport.Standing
DEFAULT_SEED = 1
MAX_SEED = 2**31 - 1


class DraftUnplayable(CatalogRefusal):
    def __init__(self, fault: Fault) -> None:
        message = _("The draft breaks the rules of the catalog, so it cannot be played. Mend it first.")
        super().__init__(f"{message} {fault}")
        self.set_code = fault.cards[0].set if fault.cards else fault.set


def cards_to_play(drafts: Drafts, set_code: str) -> list[Card]:
    """An expansion is judged beside the base set. A set that is gone has no cards."""
    return [card for code in dict.fromkeys([BASE_SET, set_code]) for card in drafts.cards.get(code, [])]


def playing_faults(drafts: Drafts, set_code: str) -> list[Fault]:
    return catalog_faults(cards_to_play(drafts, set_code), sets=[set_code])


def order_report(
    seed: int = DEFAULT_SEED, duels: int = DEFAULT_DUELS, set_code: str = BASE_SET, *, as_job: bool = True
) -> BalanceReport:
    """Take a copy of the draft to report on. Unless `as_job`, the caller goes on to `make_report`. Locks nothing."""
    drafts = read_drafts()
    live_version = drafts.of(set_code).live_version  # refuses an unknown set
    if faults := playing_faults(drafts, set_code):
        raise DraftUnplayable(faults[0])
    cards = [asdict(card) for card in cards_to_play(drafts, set_code)]
    terms = {"set_code": set_code, "live_id": live_version, "seed": seed, "duels": duels}
    report = BalanceReport(draft=cards, **terms)
    if not as_job:
        report.attempts, report.due_at = 1, timezone.now() + report.LEASE
        report.save()
        return report
    # A second click on the button shows the report that the first began.
    for other in BalanceReport.objects.filter(due_at__isnull=False, **terms):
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
    try:
        report.result = REPORT_POOL.run("balance", on_progress, **_solver_arguments(report))
    except SolverError as error:
        _conclude(report, Standing.FAILED, str(error))
    except KeyboardInterrupt:
        _conclude(report, Standing.INTERRUPTED)
        raise
    else:
        _conclude(report, Standing.DONE)
    finally:
        REPORT_POOL.stop_idle(0)


def _solver_arguments(report: BalanceReport) -> dict[str, Any]:
    draft, live, code = by_set(report.cards), by_set(release_cards(report.live_id)), report.set_code
    return {
        "draft": for_solver(draft[BASE_SET]),
        "live": for_solver(live[BASE_SET]),
        "expansion": None
        if code == BASE_SET
        else Expansion(draft=for_solver(draft[code]), live=for_solver(live.get(code, []))),
        # Sets in preparation count too, or a suggestion could stop their release.
        "taken": list(DraftCard.objects.exclude(set__in=draft).values_list(*SIDES)),
        "seed": report.seed,
        "duels": report.duels,
    }


def _conclude(report: BalanceReport, standing: Standing, error: str = "") -> None:
    report.standing, report.error = standing, error
    report.save(update_fields=["standing", "error", "result", *report.reschedule(None)])


def as_played(cards: Iterable[Card]) -> set[tuple[object, ...]]:
    """All that a report's figures depend on. Names, lore and pictures play no part."""
    return {(card.code, card.race, card.tier, card.values) for card in cards}


class SimulatedEffects(NamedTuple):
    report: BalanceReport  # the latest of any set
    effects: dict[str, Estimate]  # by code: the change in a duel's points from holding the card


def latest_card_effects() -> SimulatedEffects | None:
    """The live cards' figures in each set's latest report, less those of cards that it played with other values."""
    latest = BalanceReport.objects.filter(standing=Standing.DONE).values("set_code").annotate(latest=Max("pk"))
    reports = list(BalanceReport.objects.filter(pk__in=latest.values("latest")).order_by("pk"))
    if not reports:
        return None
    live = as_played(release_cards(CatalogState.objects.get().live_id))
    effects: dict[str, Estimate] = {}
    for report in reports:
        assert report.result is not None
        for side, cards in ("live", release_cards(report.live_id)), ("draft", report.cards):
            same = {code for code, *_rest in as_played(cards) & live}
            for tier in report.result[side]["tiers"].values():
                effects |= {code: effect for code, effect in tier["card_effects"].items() if code in same}
    return SimulatedEffects(reports[-1], effects)
