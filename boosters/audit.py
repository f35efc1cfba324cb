from collections.abc import Iterable, Iterator
from itertools import chain
from uuid import UUID

from collection.accounts.audit import player_batches
from collection.cards.audit import holdings_by_player
from collection.cards.holdings import Holdings
from collection.catalog.card import BASE_SET
from collection.catalog.models import CardSet
from collection.core.batches import grouped, in_batches
from collection.draws.models import Secret
from collection.wallet.audit import Posting, missing_entries, unexplained_entries
from collection.wallet.models import Reason

from .models import Booster
from .serializers import show_booster
from .verify import verify_booster


def audit_sales() -> Iterator[str]:
    """Every booster was paid for once, at its price."""
    sales = Booster.objects.values_list("player", "pk", "price")
    for sold in in_batches(sales):
        for _player_id, booster_id, amount in missing_entries(Reason.BOOSTER, _due_for(sold)):
            yield f"booster {booster_id} has no ledger entry of {amount}"
    for player_id, cause, amount in unexplained_entries(
        Reason.BOOSTER, lambda posted: _due_for(sales.filter(player__in={each.player_id for each in posted}))
    ):
        yield f"player {player_id} has an entry of {amount} that matches no booster ({cause})"
    if Booster.objects.exists() and not CardSet.objects.get(pk=BASE_SET).frozen:
        yield "a booster has been sold, but the catalog is not frozen"


def _due_for(sales: Iterable[tuple[UUID, UUID, int]]) -> list[Posting]:
    return [Posting(player_id, str(booster_id), -price) for player_id, booster_id, price in sales]


def audit_ownership() -> Iterator[str]:
    """Owned cards equal opened boosters."""
    draws = Booster.objects.exclude(opened_at=None).values_list("player", "pool", "cards", "rewards", "pk")
    for player_ids in player_batches():
        opened = grouped(draws.filter(player__in=player_ids))
        for player_id, owned in holdings_by_player(player_ids).items():
            drawn = Holdings(owned.catalog, frozenset())
            for pool, cards, rewards, booster_id in sorted(opened[player_id], key=lambda draw: -len(draw[0])):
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
