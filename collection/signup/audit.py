from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from collection.draws.models import Secret
from collection.wallet.models import Wallet


def audit_secrets() -> Iterator[str]:
    """Every player has an unused secret."""
    unused = Secret.objects.filter(player=OuterRef("player"), used_for=None)
    for player_id in Wallet.objects.filter(~Exists(unused)).values_list("player", flat=True).iterator():
        yield f"player {player_id} has no unused secret"
