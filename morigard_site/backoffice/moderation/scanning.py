"""The search for farming. It judges the winners of the duels that have ended since it last ran, and nobody else."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from collection.accounts.models import Player
from matches.models import Match, Opponent, Outcome, Seat

from .farming import flag_between
from .models import Case, Decision, FarmingScan

PERIOD = timedelta(days=30)  # of a player's duels that are judged together
MATCHES_AT_ONCE = 200
PAUSE = timedelta(minutes=1)
COMMIT_DELAY = timedelta(seconds=10)  # a match is stored a little after the time at which it ends
FIRST_LOOK_BACK = timedelta(days=1)
# A dismissed flag returns only when this many times its wins have come since.
GROWTH_AFTER_DISMISSAL = 2


def start_scanning() -> None:
    now = timezone.now()
    FarmingScan.objects.get_or_create(defaults={"scanned_until": now - FIRST_LOOK_BACK, "due_at": now})


def scan_next_matches(scan: FarmingScan) -> bool:
    """Judge the winners of one batch, and return whether more wait. It is safe to repeat."""
    now = timezone.now()
    latest = now - COMMIT_DELAY
    waiting = Match.objects.filter(ended_at__gt=scan.scanned_until, ended_at__lte=latest)
    end_of_batch = waiting.order_by("ended_at").values_list("ended_at", flat=True)[MATCHES_AT_ONCE - 1 :].first()
    until = end_of_batch or latest
    duels = waiting.filter(ended_at__lte=until, opponent=Opponent.QUEUE)
    for player_id in set(Seat.objects.filter(match__in=duels, outcome=Outcome.WIN).values_list("player", flat=True)):
        flag_if_farming(player_id, latest)
    scan.scanned_until = until
    scan.save(update_fields=["scanned_until", *scan.reschedule(now if end_of_batch else now + PAUSE)])
    return end_of_batch is not None


def flag_if_farming(player_id: UUID, until: datetime) -> None:
    """Put a flag on the player's open case, or bring it up to date. Locks the player, and only if there is a flag.

    Duels that staff have decided on are not judged again.
    """
    decided = _last_decided_flag(player_id)
    since = max(until - PERIOD, decided.flagged_until) if decided and decided.flagged_until else until - PERIOD
    if (flag := flag_between(player_id, since, until)) is None:
        return
    wins = len(flag.suspect_wins)
    if decided and decided.decision == Decision.DISMISSED and wins < GROWTH_AFTER_DISMISSAL * decided.suspect_wins:
        return
    with transaction.atomic():
        player = Player.objects.get_locked(player_id, even_erased=True)
        # Staff may have closed the case while the duels were being read.
        if player.is_active and _last_decided_flag(player_id) == decided:
            summary = {"signs": list(flag.signs), "suspect_wins": wins, "flagged_since": since, "flagged_until": until}
            Case.objects.update_or_create(player_id=player_id, closed_at=None, defaults=summary)


def _last_decided_flag(player_id: UUID) -> Case | None:
    return Case.objects.filter(player=player_id, closed_at__isnull=False, suspect_wins__gt=0).order_by("pk").last()
