"""Checks every stored invariant. Each app knows its own."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager

from boosters.audit import audit_booster_proofs, audit_booster_sets, audit_ownership, audit_sales
from boosters.payments.audit import audit_payments
from collection.accounts.audit import audit_names
from collection.cards.audit import audit_card_sets, audit_gifts, audit_hands
from collection.catalog.audit import audit_art, audit_releases, audit_sets
from collection.core.staff_log.audit import audit_staff_log
from collection.signup.audit import audit_secrets
from collection.signup.identities.audit import audit_identities
from collection.usernames.audit import audit_former_names
from collection.wallet.audit import audit_ledger
from collection.wallet.promo.audit import audit_redemptions
from matches.audit import audit_challenges, audit_matches, audit_ratings, audit_rewards, audit_seats, audit_subtotals
from matches.ladder_audit import audit_pair_limit, audit_rating_counts, audit_stakes

from ..integrations.audit import audit_operator_grants
from ..messaging.audit import audit_claims, audit_given_boosters
from .ban_audit import audit_bans
from .dashboard.audit import audit_daily_totals
from .moderation.audit import audit_reports
from .seasons.audit import audit_awards, audit_season_ratings, audit_seasons
from .second_factor.audit import audit_second_factors
from .snapshot import snapshot

# Each yields the faults that it finds, and its docstring says what holds if there are none.
AUDITS: list[Callable[[], Iterator[str]]] = [
    audit_names,
    audit_former_names,
    audit_bans,
    audit_second_factors,
    audit_staff_log,
    audit_releases,
    audit_sets,
    audit_art,
    audit_ledger,
    audit_payments,
    audit_operator_grants,
    audit_redemptions,
    audit_sales,
    audit_booster_sets,
    audit_claims,
    audit_given_boosters,
    audit_ownership,
    audit_card_sets,
    audit_gifts,
    audit_hands,
    audit_secrets,
    audit_identities,
    audit_booster_proofs,
    audit_seats,
    audit_matches,
    audit_challenges,
    audit_subtotals,
    audit_rewards,
    audit_stakes,
    audit_pair_limit,
    audit_ratings,
    audit_seasons,
    audit_season_ratings,
    audit_awards,
    audit_rating_counts,
    audit_reports,
    audit_daily_totals,
]


@contextmanager
def auditing() -> Iterator[dict[str, Iterator[str]]]:
    """The faults by the invariant that they break, each found only when it is asked for. Safe while serving."""
    with snapshot(), ExitStack() as unfinished:
        # An audit that is broken off must close its cursor before the snapshot ends.
        yield {audit.__doc__ or audit.__name__: unfinished.enter_context(closing(_run(audit))) for audit in AUDITS}


def _run(audit: Callable[[], Iterator[str]]) -> Generator[str, None, None]:
    """Makes a generator of any audit, so that it can be closed."""
    yield from audit()
