"""Analyses and advice. A request stores a SolverJob, a background job runs it, and the result is kept for reuse."""

import hashlib
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.cards.holdings import holdings_in, selectable_in
from collection.catalog.card import BASE_SET, Card
from collection.catalog.releases import Catalog, catalog_at, catalog_holding
from collection.core.due_work import enqueue_on_commit
from collection.core.json import Json
from collection.core.refusals import Refusal, Unavailable
from collection.core.rules import HAND_SIZE, MAX_DIVINE_IN_QUEUE

from ..models import Ending, SolverJob
from ..models.formats import NO_FORMAT, HandFormat, show_breach
from ..solver.view import record_of
from ..solver_pool import ANALYSIS_POOL, for_solver
from ..state import MatchState
from .candidates import candidates_for

ADVICE_LIFE = timedelta(days=1)
MAX_ATTEMPTS = 3  # attempts before a client is told to stop waiting
SEED = 1


class TooFewCards(Refusal):
    default_code = "too_few_cards"
    default_detail = _("You have no cards to choose a hand from yet. Open a booster first.")


class NoLegalHand(Refusal):
    default_code = "no_legal_hand"
    default_detail = _(
        "You have fewer than five cards to choose from in the sets that the season allows. "
        "Open a booster of one of them, or enter the queue with a dealt hand."
    )


class SolverUnavailable(Unavailable):
    default_detail = _("This cannot be worked out just now. Try again later.")
    wait = 60


def analysis_of(state: MatchState, asker: Player | str) -> Json | None:
    """The analysis of a finished match, or None while it is being worked out.

    `asker` is the player who wants it, or what stands for an anonymous visitor.
    """
    match = state.match
    assert state.series is not None
    forfeited_by = None if match.ending == Ending.BOARD else int(not match.winner)
    return result_of(SolverJob.Kind.ANALYSIS, str(match.pk), asker, record=record_of(state.series, forfeited_by))


def advice_on(cards: list[str], player: Player, hand_format: HandFormat = NO_FORMAT) -> Json | None:
    """Its figures are the same in any format, so they are stored once, and `breach` is added to each answer."""
    catalog = catalog_holding(cards)
    advice = _result_for_cards(SolverJob.Kind.ADVICE, player, catalog, "hand", cards)
    if advice is None or hand_format.is_open:
        return advice
    return {**advice, "breach": show_breach(hand_format.breach_by([catalog.cards[code] for code in cards]), catalog)}


def suggestion_for(player: Player, set_code: str = BASE_SET, hand_format: HandFormat = NO_FORMAT) -> Json | None:
    """A hand from one set or from all, which is also fit for a queue with this format."""
    sets = holdings_in(player, set_code)
    if len(selectable := selectable_in(sets)) < HAND_SIZE:
        raise TooFewCards
    catalog = sets[0].catalog
    cards = [catalog.cards[code] for code in selectable]
    _check_has_legal_hand(hand_format, cards)
    limits = {"most_divine": MAX_DIVINE_IN_QUEUE, "budget": hand_format.budget}
    candidates = candidates_for(hand_format, cards)
    return _result_for_cards(SolverJob.Kind.SUGGESTION, player, catalog, "selectable", candidates, **limits)


def _check_has_legal_hand(hand_format: HandFormat, cards: list[Card]) -> None:
    if (cheapest := hand_format.cheapest_hand(cards)) is None:
        raise NoLegalHand
    if breach := hand_format.breach_by(cheapest):
        detail = _(
            "No hand of yours fits the season’s budget of %(budget)d: your five lowest cards add up to %(sum)d. "
            "Open more boosters, or enter the queue with a dealt hand."
        )
        raise NoLegalHand(detail % breach, sum=breach["sum"], budget=breach["budget"], excess=breach["excess"])


def _result_for_cards(
    kind: SolverJob.Kind, player: Player, catalog: Catalog, role: str, cards: list[str], **limits: int | None
) -> Json | None:
    """The subject covers all that the result depends on, so a result is never reused in another format."""
    release, cards = catalog.version, sorted(cards)
    subject = hashlib.sha256(f"{release} {cards} {limits}".encode()).hexdigest()
    arguments: Json = {role: cards, **limits}
    return result_of(kind, subject, player, release=release, seed=SEED, **arguments)


def result_of(
    kind: SolverJob.Kind, subject: str, asker: Player | str, life: timedelta = ADVICE_LIFE, **arguments: Any
) -> Json | None:
    """The stored result, or None while there is none. The first call for a subject queues its job.

    The arguments are stored by name, so the solver must go on accepting the names of earlier releases.
    """
    now = timezone.now()
    keep_until = None if kind == SolverJob.Kind.ANALYSIS else now + life
    name = str(asker.pk) if isinstance(asker, Player) else asker
    asked_by = salted_hmac("solver", name, algorithm="sha256").hexdigest()
    fields = {"arguments": arguments, "due_at": now, "keep_until": keep_until, "asked_by": asked_by}
    solver_job, is_new = SolverJob.objects.get_or_create(kind=kind, subject=subject, defaults=fields)
    if is_new:
        enqueue_on_commit("matches.tasks.run_solver_job", solver_job.pk)
    elif solver_job.result is None and solver_job.asked_by != asked_by:
        _move_to_shorter_line(solver_job, asked_by)
    if solver_job.result is None and solver_job.attempts > MAX_ATTEMPTS:
        raise SolverUnavailable
    result: Json | None = solver_job.result
    return result


def _move_to_shorter_line(solver_job: SolverJob, asked_by: str) -> None:
    """Someone else asked for the same thing first, and their other requests must not hold this asker up."""
    unfinished = SolverJob.objects.filter(due_at__isnull=False)
    if unfinished.filter(asked_by=asked_by).count() + 1 < unfinished.filter(asked_by=solver_job.asked_by).count():
        unfinished.filter(pk=solver_job.pk).update(asked_by=asked_by)


def run_job(solver_job: SolverJob) -> None:
    arguments = dict(solver_job.arguments)
    if "release" in arguments:
        catalog = catalog_at(arguments.pop("release"))
        # The solver compares every card with every other, so it gets only the base set and the cards asked about.
        codes = dict.fromkeys([*catalog.base.cards, *arguments.get("hand", ()), *arguments.get("selectable", ())])
        arguments["catalog"] = for_solver(catalog.cards[code] for code in codes)
    solver_job.result = ANALYSIS_POOL.run(solver_job.kind, lambda _progress: solver_job.extend_lease(), **arguments)
    solver_job.arguments, solver_job.asked_by = {}, ""
    solver_job.save(update_fields=["result", "arguments", "asked_by", *solver_job.reschedule(None)])
