from collections.abc import Iterator

from django.db.models import Q

from .models import BannedIdentity, Identity


def audit_identities() -> Iterator[str]:
    """Only registered players have identities, and only erased ones have hashes of banned identities."""
    strays = Identity.objects.filter(Q(player__is_guest=True) | Q(player__erased_at__isnull=False))
    for player_id in strays.values_list("player", flat=True).iterator():
        yield f"player {player_id} is a guest or erased, and has an identity"
    for player_id in BannedIdentity.objects.filter(player__erased_at=None).values_list("player", flat=True).iterator():
        yield f"player {player_id} is not erased, and has the hash of a banned identity"
