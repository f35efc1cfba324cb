from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Max

from collection.accounts.audit import player_batches
from collection.cards.audit import holdings_by_player
from collection.cards.holdings import Holdings
from collection.catalog.models import CardSet
from collection.catalog.releases import live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.batches import grouped, in_batches
from collection.draws.models import Secret
from collection.wallet.audit import Posting, missing_entries, unexplained_entries
from collection.wallet.models import Reason

from .models import Allowance, Booster
from .serializers import show_booster
from .verify import verify_booster


def audit_sales() -> Iterator[str]:
    """Every booster but a gift was paid for once, at its price."""
    sales = Booster.objects.filter(gift=False).values_list("player", "pk", "price")
    for sold in in_batches(sales):
        for _player_id, booster_id, amount in missing_entries(Reason.BOOSTER, _due_for(sold)):
            yield f"booster {booster_id} has no ledger entry of {amount}"
    for player_id, cause, amount in unexplained_entries(
        Reason.BOOSTER, lambda posted: _due_for(sales.filter(player__in={each.player_id for each in posted}))
    ):
        yield f"player {player_id} has an entry of {amount} that matches no booster ({cause})"


def _due_for(sales: Iterable[tuple[UUID, UUID, int]]) -> list[Posting]:
    return [Posting(player_id, str(booster_id), -price) for player_id, booster_id, price in sales]


def audit_booster_sets() -> Iterator[str]:
    """Sets with boosters are frozen, and nobody has more boosters than a set holds."""
    sets = live_catalog(ALL_SETS).sets
    frozen = set(CardSet.objects.filter(frozen=True).values_list("code", flat=True))
    for code, last in Booster.objects.values_list("set").annotate(last=Max("number")):
        if code not in frozen:
            yield f"a booster of the set {code!r} has been sold or given, but the set is not frozen"
        elif last > sets[code].booster_count:
            yield f"the set {code!r} has {sets[code].booster_count} boosters, but someone has number {last}"
    for code, allowed in Allowance.objects.values_list("set", "boosters"):
        if code not in sets or allowed != sets[code].booster_count:
            yield f"the database allows {allowed} boosters of the set {code!r}, which is not what the catalog says"


def audit_ownership() -> Iterator[str]:
    """Owned cards equal opened boosters."""
    draws = Booster.objects.exclude(opened_at=None).values_list("player", "set", "pool", "cards", "rewards", "pk")
    for player_ids in player_batches():
        opened = grouped(draws.filter(player__in=player_ids))
        for player_id, sets in holdings_by_player(player_ids).items():
            by_set = grouped(opened[player_id])
            for owned in sets:
                if owned.received or owned.set_code in by_set:
                    yield from _compare_with_draws(player_id, owned, by_set[owned.set_code])


def _compare_with_draws(player_id: UUID, owned: Holdings, draws: list[Any]) -> Iterator[str]:
    drawn = Holdings(owned.catalog, frozenset(), owned.set_code)
    for pool, cards, rewards, booster_id in sorted(draws, key=lambda draw: -len(draw[0])):
        if pool != drawn.pool:
            yield f"booster {booster_id} was not drawn from the cards that its player lacked"
        drawn = drawn.adding(cards + rewards)
    if lost := drawn.received - owned.received:
        yield f"player {player_id} opened but does not own {sorted(lost)}"
    if extra := owned.received - drawn.received:
        yield f"player {player_id} owns {sorted(extra)}, which came from no booster"


def audit_booster_proofs() -> Iterator[str]:
    """Boosters recompute from their proofs."""
    for booster in chain.from_iterable(in_batches(Booster.objects.exclude(opened_at=None).select_related("secret"))):
        secret = booster.secret
        if secret is None or (secret.player_id, secret.used_for) != (booster.player_id, Secret.Use.BOOSTER):
            yield f"booster {booster.pk} was drawn with a secret that was not meant for it"
            continue
        try:
            verify_booster(show_booster(booster))
        except (KeyError, TypeError, ValueError) as error:
            yield f"booster {booster.pk} does not recompute: {error}"
