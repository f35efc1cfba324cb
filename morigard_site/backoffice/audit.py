"""Checks every stored invariant. Each app knows its own."""

from collections.abc import Callable, Iterator

from boosters.audit import audit_booster_proofs, audit_ownership, audit_sales
from boosters.payments.audit import audit_payments
from collection.accounts.audit import audit_names
from collection.cards.audit import audit_gifts, audit_hands
from collection.catalog.audit import audit_art, audit_releases
from collection.signup.audit import audit_secrets
from collection.wallet.audit import audit_ledger
from collection.wallet.promo.audit import audit_redemptions
from matches.audit import audit_matches, audit_ratings, audit_rewards, audit_seats

from .snapshot import snapshot

# Each yields the faults that it finds, and its docstring says what holds if there are none.
AUDITS: list[Callable[[], Iterator[str]]] = [
    audit_names,
    audit_releases,
    audit_art,
    audit_ledger,
    audit_payments,
    audit_redemptions,
    audit_sales,
    audit_ownership,
    audit_gifts,
    audit_hands,
    audit_secrets,
    audit_booster_proofs,
    audit_seats,
    audit_matches,
    audit_rewards,
    audit_ratings,
]


def audit_site() -> dict[str, list[str]]:
    """The faults found, by the invariant that they break. Safe while serving."""
    with snapshot():
        return {audit.__doc__ or audit.__name__: list(audit()) for audit in AUDITS}
