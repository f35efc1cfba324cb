from collections.abc import Iterator

from django.db.models import Count, Exists, F, OuterRef, Q

from matches.models import Seat

from .models import MAX_REPORTS_BY_ONE_PLAYER, Report


def audit_reports() -> Iterator[str]:
    """A report is of another player and within the limit, and its match is one that both played."""
    for pk in Report.objects.filter(reporter=F("case__player")).values_list("pk", flat=True):
        yield f"report {pk} is of its own reporter"
    seats = Seat.objects.filter(match=OuterRef("match"))
    both = Q(Exists(seats.filter(player=OuterRef("reporter"))), Exists(seats.filter(player=OuterRef("case__player"))))
    for pk in Report.objects.exclude(match=None).exclude(both).values_list("pk", flat=True):
        yield f"report {pk} names a match that the two did not play"
    sent = Report.objects.exclude(reporter=None).values_list("case", "reporter").annotate(count=Count("pk"))
    for case_id, player_id, count in sent.filter(count__gt=MAX_REPORTS_BY_ONE_PLAYER):
        yield f"player {player_id} has {count} reports in case {case_id}"
