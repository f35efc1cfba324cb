from collections.abc import Iterator

from django.db.models import F, Q

from collection.accounts.models import Ban, Player
from matches.models import Seat


def audit_bans() -> Iterator[str]:
    """Each ban has its terms and ends when they say, and a banned player is in no match."""
    termless = Player.objects.filter(banned_at__isnull=False, erased_at=None, ban=None)
    for player_id in termless.values_list("pk", flat=True).iterator():
        yield f"player {player_id} is banned, but the ban has no terms"
    stray = Ban.objects.filter(Q(player__banned_at=None) | Q(player__erased_at__isnull=False))
    for player_id in stray.values_list("pk", flat=True).iterator():
        yield f"player {player_id} has the terms of a ban that is not in force"
    for player_id in Ban.objects.filter(ends_at__isnull=False, due_at=None).values_list("pk", flat=True).iterator():
        yield f"the ban of player {player_id} is not due to end"
    enforced = Ban.objects.filter(Q(due_at=None) | Q(due_at=F("ends_at")))
    seats = Seat.objects.filter(player__in=enforced.values("pk"), ended_at=None)
    for player_id, match_id in seats.values_list("player", "match").iterator():
        yield f"player {player_id} is banned, but is still in match {match_id}"
