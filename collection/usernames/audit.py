from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from collection.accounts.models import Player

from .models import FormerName


def audit_former_names() -> Iterator[str]:
    """A name that is held for one player belongs to no other player."""
    others = Player.objects.filter(name_key=OuterRef("name_key"), is_superuser=False).exclude(pk=OuterRef("player"))
    for player_id in FormerName.objects.held().filter(Exists(others)).values_list("player", flat=True):
        yield f"a name that is held for player {player_id} belongs to another"
