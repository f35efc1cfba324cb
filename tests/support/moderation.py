"""Cases, and duels stored without being played: they have results but no moves, so they do not pass `audit`."""

from datetime import timedelta

from django.utils import timezone

from collection.catalog.releases import live_catalog
from matches.actions.settlement import outcome_for
from matches.models import Ending, Format, Match, Mode, Opponent, Seat, Status
from morigard_site.backoffice.moderation.models import Case
from morigard_site.backoffice.moderation.scanning import PAUSE
from morigard_site.backoffice.moderation.tasks import look_for_farming
from tests.support.backoffice import filled_form

QUEUE = "/admin/moderation/case/"
FULL_DUEL = 18


def beat(winner, losers, times=1, *, ply=FULL_DUEL, **fields):
    """The winner beats each of the losers so many times, from seat 0."""
    now = timezone.now()
    fields = {"opponent": Opponent.QUEUE, "mode": Mode.BASIC, "rated": True, "first": 0, "ended_at": now} | fields
    terms = {"format": Format.DUEL, "open_hands": False, "turn_seconds": 60, "release_id": live_catalog().version}
    result = {
        "status": Status.FINISHED,
        "winner": 0,
        "ending": Ending.BOARD if ply == FULL_DUEL else Ending.RESIGNATION,
    }
    pairs = [(Match(ply=ply, **terms, **result, **fields), loser) for loser in losers for _ in range(times)]
    Match.objects.bulk_create(match for match, _loser in pairs)
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player=player, outcome=outcome_for(match, number), ended_at=match.ended_at)
        for match, loser in pairs
        for number, player in enumerate([winner, loser])
    )
    return [match for match, _loser in pairs]


def scan(clock):
    """Let the search for farming catch up."""
    clock.now += PAUSE + timedelta(seconds=1)
    while look_for_farming():
        pass


def report(client, player, reason="cheating", **more):
    return client.post("/reports", {"player": str(player.pk), "reason": reason, **more})


def open_case(player):
    return Case.objects.filter(player=player, closed_at=None).first()


def case_page(case):
    return f"{QUEUE}{case.pk}/change/"


def decide(staff, case, action, page=None, **values):
    """Fill one of the case's forms in, on the page as it is now or as it was, and send it."""
    form = filled_form(page or staff.read(case_page(case)), action)
    return staff.post(case_page(case), form | {f"{action}-{name}": each for name, each in values.items()}, follow=True)
