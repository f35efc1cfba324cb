from collections.abc import Iterator

import orjson
from django.db.models import Count, F

from collection.draws.models import Secret
from collection.draws.stream import Stream

from .deal import deal_match
from .models import Match, Seat, Status
from .tables import Table, lay_tables
from .verify import verify_match
from .visibility import show_match


def audit_seats() -> Iterator[str]:
    """Every seat spent a secret of its own player's."""
    for seat in Seat.objects.exclude(secret__player=F("player"), secret__used_for=Secret.Use.MATCH):
        yield f"{seat} has a secret that was not meant for it"


def audit_matches() -> Iterator[str]:
    """Deals recompute from their proofs, and matches replay to their results."""
    matches = Match.objects.annotate(moves_stored=Count("moves"))
    for match in matches.iterator():
        if match.moves_stored != match.ply:
            yield f"match {match.pk} is at ply {match.ply}, but has {match.moves_stored} moves"
        try:
            if fault := _fault(lay_tables([match])[0]):
                yield f"match {match.pk} {fault}"
        except (AssertionError, LookupError, TypeError, ValueError) as error:
            yield f"match {match.pk} does not replay: {error}"


def _fault(table: Table) -> str | None:
    match = table.match
    if table.series is None:
        dealt = match.status in (Status.PLAYING, Status.FINISHED)
        return f"is {match.status}, but was never dealt" if dealt else None
    stream = Stream("match", [seat.secret.contribution for seat in table.seats])
    deal = deal_match(stream, table.catalog.starters, [seat.chosen for seat in table.seats], match.game_count)
    if deal != (match.first, match.deals):
        return "has a lot or a deal that its secrets do not give"
    if match.status == Status.FINISHED:
        verify_match(orjson.loads(orjson.dumps(show_match(table, viewer=None))))
    elif match.status == Status.WAITING or table.series.is_over:
        return f"is {match.status} at ply {match.ply} of a dealt match"
    return None
