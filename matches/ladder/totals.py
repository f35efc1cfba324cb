"""A player's wins, draws and losses in all matches, without reading their whole history.

Whoever reads a long history leaves a `Subtotal` behind, so ending a match has nothing more to write.
"""

from collections import Counter

from django.db.models import Count, Max, Min, QuerySet

from collection.accounts.models import Player
from collection.core.optional_writes import optional_write

from ..models import Outcome, Seat, Subtotal

MAX_UNCOUNTED = 100
_FIELDS: dict[str, str] = {Outcome.WIN: "wins", Outcome.DRAW: "draws", Outcome.LOSS: "losses"}


def total_of(player: Player, *, keep_subtotal: bool = False) -> dict[str, int]:
    subtotal = Subtotal.objects.filter(player=player).first() or Subtotal(player=player)
    later = player.seats.filter(pk__gt=subtotal.last_seat)
    outcomes = count_outcomes(later)
    if keep_subtotal and outcomes.total() > MAX_UNCOUNTED:
        with optional_write():
            _advance(subtotal, later)
    return _add(subtotal, outcomes)


def count_outcomes(seats: QuerySet[Seat]) -> Counter[str]:
    return Counter(dict(seats.values_list("outcome").annotate(Count("pk"))))


def _add(subtotal: Subtotal, outcomes: Counter[str]) -> dict[str, int]:
    return {field: getattr(subtotal, field) + outcomes[outcome] for outcome, field in _FIELDS.items()}


def _advance(subtotal: Subtotal, later: QuerySet[Seat]) -> None:
    """Count in the seats that come before the first open one. Two readers at once both store a true subtotal."""
    # A seat is taken under its player's lock or while an older one is open, so none can appear below the boundary.
    last = later.aggregate(id=Max("pk"))["id"]
    if first_open := later.filter(ended_at=None).aggregate(id=Min("pk"))["id"]:
        last = min(last, first_open - 1)
    if outcomes := count_outcomes(later.filter(pk__lte=last)):
        advanced = Subtotal(player_id=subtotal.pk, last_seat=last, **_add(subtotal, outcomes))
        fields = ["last_seat", *_FIELDS.values()]
        Subtotal.objects.bulk_create([advanced], update_conflicts=True, unique_fields=["player"], update_fields=fields)
