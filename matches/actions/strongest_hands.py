"""The strongest hands that a format allows to someone who has every card. The solver finds them in the background."""

import hashlib
from datetime import timedelta
from typing import NamedTuple

from collection.accounts.models import Player
from collection.catalog.releases import Catalog, catalog_at
from collection.core.rules import MAX_DIVINE_IN_QUEUE

from ..models import SolverJob
from ..models.formats import HandFormat
from ..solver.messages import Advice
from .candidates import candidates_for
from .solver_jobs import SEED, SolverUnavailable, result_of

KIND = SolverJob.Kind.STRONGEST_HANDS
RESULT_LIFE = timedelta(days=90)  # long enough to stand in for the next release's while that is worked out


class Strongest(NamedTuple):
    hands: list[Advice]
    catalog: Catalog  # the release that they were found in
    working: bool = False  # on the live release; any hands are then from an earlier one
    failing: bool = False


def strongest_hands(hand_format: HandFormat, catalog: Catalog, asker: Player) -> Strongest:
    """Orders the search unless that is done already. The format must allow a hand of this catalog."""
    digest = hashlib.sha256(f"{sorted(hand_format.sets)} {hand_format.budget}".encode()).hexdigest()[:40]
    try:
        result = result_of(
            KIND,
            f"{digest}/{catalog.version}",
            asker,
            life=RESULT_LIFE,
            release=catalog.version,
            seed=SEED,
            selectable=candidates_for(hand_format, catalog.cards.values()),
            most_divine=MAX_DIVINE_IN_QUEUE,
            budget=hand_format.budget,
        )
    except SolverUnavailable:
        return _earlier_result(digest, catalog)._replace(failing=True)
    return Strongest(result["hands"], catalog) if result else _earlier_result(digest, catalog)


def _earlier_result(digest: str, live: Catalog) -> Strongest:
    done = SolverJob.objects.filter(kind=KIND, subject__startswith=digest, due_at=None).order_by("pk").last()
    if done is None or done.result is None:
        return Strongest([], live, working=True)
    return Strongest(done.result["hands"], catalog_at(int(done.subject.partition("/")[2])), working=True)
