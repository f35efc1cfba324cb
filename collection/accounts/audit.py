from collections.abc import Iterator
from uuid import UUID

from collection.core.batches import in_batches

from .lookalikes import lookalike_key
from .models import Player
from .names import caseless, name_key


def player_batches() -> Iterator[list[UUID]]:
    """Every player's id."""
    return in_batches(Player.objects.values_list("pk", flat=True))


def audit_names() -> Iterator[str]:
    """Names are unique regardless of case and Unicode form."""
    for players in in_batches(Player.objects.values_list("pk", "username", "name_key", "lookalike_key")):
        for player_id, name, key, lookalike in players:
            if key not in (name_key(name), caseless(name)) or lookalike != lookalike_key(name):
                yield f"player {player_id} has a name that does not match its key"
