from collections.abc import Iterator

from collection.accounts.audit import each_player
from collection.cards.holdings import Holdings
from collection.catalog.models import CatalogState
from collection.catalog.releases import live_catalog
from collection.draws.models import Secret
from collection.wallet.models import Reason

from .models import Booster
from .serializers import show_booster
from .verify import verify_booster


def audit_sales() -> Iterator[str]:
    """Every booster was paid for once, at its price."""
    for player in each_player("boosters", "entries"):
        due = {(str(booster.pk), -booster.price) for booster in player.boosters.all()}
        paid = {(entry.cause, entry.amount) for entry in player.entries.all() if entry.reason == Reason.BOOSTER}
        for booster_id, amount in due - paid:
            yield f"booster {booster_id} has no ledger entry of {amount}"
        for booster_id, amount in paid - due:
            yield f"player {player.pk} has an entry of {amount} that matches no booster ({booster_id})"
    if Booster.objects.exists() and not CatalogState.objects.get().frozen:
        yield "a booster has been sold, but the catalog is not frozen"


def audit_ownership() -> Iterator[str]:
    """Owned cards equal opened boosters."""
    catalog = live_catalog()
    for player in each_player("boosters", "owned_cards"):
        holdings = Holdings(catalog, frozenset())
        opened = [booster for booster in player.boosters.all() if booster.opened_at]
        for booster in sorted(opened, key=lambda booster: -len(booster.pool)):
            if booster.pool != holdings.pool:
                yield f"booster {booster.pk} was not drawn from the cards that its player lacked"
            holdings = holdings.adding(booster.cards + booster.rewards)
        owned = {card.code for card in player.owned_cards.all()}
        if lost := holdings.received - owned:
            yield f"player {player.pk} opened but does not own {sorted(lost)}"
        if extra := owned - holdings.received:
            yield f"player {player.pk} owns {sorted(extra)}, which came from no booster"


def audit_booster_proofs() -> Iterator[str]:
    """Boosters recompute from their proofs."""
    for booster in Booster.objects.exclude(opened_at=None).select_related("secret").iterator():
        secret = booster.secret
        if secret is None or (secret.player_id, secret.used_for) != (booster.player_id, Secret.Use.BOOSTER):
            yield f"booster {booster.pk} was drawn with a secret that was not meant for it"
            continue
        try:
            verify_booster(show_booster(booster))
        except (KeyError, TypeError, ValueError) as error:
            yield f"booster {booster.pk} does not recompute: {error}"
