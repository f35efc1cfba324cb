from collections.abc import Iterator

from .models import Player
from .names import name_key


def each_player(*related: str) -> Iterator[Player]:
    """Every player with the named relations loaded, a batch at a time."""
    return Player.objects.prefetch_related(*related).iterator(chunk_size=500)


def audit_names() -> Iterator[str]:
    """Names are unique regardless of case and Unicode form."""
    for player in each_player():
        if player.name_key != name_key(player.username):
            yield f"player {player.pk} has a name that does not match its key"
