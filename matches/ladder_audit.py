"""Checks what each match counted for, by the rules that it began under, and the counts behind the ranks."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce

from collection.accounts.audit import player_batches

from .ladder.ranks import RATING_MODELS, counts_from_ratings
from .models import Ending, Opponent, Outcome, RatingCount, Seat, Status
from .models.stakes import CREDITED, DUELS_PER_PAIR, THREE_CARDS_EACH, WALKOVER

_FINISHED = Q(match__status=Status.FINISHED)
_OVER_LIMIT = Q(match__over_pair_limit=True)
_PAID_WITHOUT_A_FULL_BOARD = Q(match__rules__isnull=False, match__ply__gte=THREE_CARDS_EACH, outcome=Outcome.WIN)
_MAY_BE_PAID = (
    _FINISHED
    & ~Q(match__opponent=Opponent.INVITE)
    & ~_OVER_LIMIT
    & (Q(match__ending=Ending.BOARD) | _PAID_WITHOUT_A_FULL_BOARD)
)
_BROKEN_RULES = {
    "was paid, though its rules pay nothing": Q(coins__gt=0) & ~_MAY_BE_PAID,
    "is rated, though its rules forbid that": Q(match__rated=True) & (_OVER_LIMIT | ~Q(match__opponent=Opponent.QUEUE)),
    "notes a rating without a rated duel, or the reverse": Q(rating_after__isnull=False)
    ^ (_FINISHED & Q(match__rated=True)),
    "changed its rating by winning a walkover": WALKOVER
    & Q(outcome=Outcome.WIN)
    & (Q(rating_after__gt=F("rating_before")) | Q(rating_after__lt=F("rating_before"))),
    "lost no rating by leaving at the start": WALKOVER & Q(outcome=Outcome.LOSS, rating_after__gte=F("rating_before")),
}


def audit_stakes() -> Iterator[str]:
    """Every match was rated and paid by the rules that it began under."""
    for fault, broken in _BROKEN_RULES.items():
        for seat in Seat.objects.filter(broken).only("match", "number").iterator():
            yield f"{seat} {fault}"


def audit_pair_limit() -> Iterator[str]:
    """A pair's first three duels of a day counted, and no others; release 1.0.0's had no limit."""
    rival = Seat.objects.filter(match=OuterRef("match"), number=1 - OuterRef("number"))
    duels = (
        Seat.objects.filter(match__opponent=Opponent.QUEUE, match__status__in=[Status.PLAYING, Status.FINISHED])
        .annotate(rival=Subquery(rival.values("player")), began=Coalesce("match__started_at", "match__created_at"))
        .alias(rival_coins=Subquery(rival.values("coins")))
        .annotate(counted=CREDITED | Q(coins__gt=0) | Q(rival_coins__gt=0))
        .filter(player__lt=F("rival"))  # each duel once
        .order_by("player", "id")
        .values_list("player", "rival", "began", "counted", "match", "match__rules", "match__over_pair_limit")
    )
    for player_ids in player_batches():
        for _player, own in groupby(duels.filter(player__in=player_ids).iterator(), key=itemgetter(0)):
            earlier: Counter[object] = Counter()
            for _player, rival_id, began, counted, match_id, rules, over_limit in own:
                before = earlier[rival_id, began.date()]
                if rules is not None and over_limit != (before >= DUELS_PER_PAIR):
                    verdict = "past" if over_limit else "within"
                    yield f"match {match_id} is marked as {verdict} its pair's limit, after {before} duels that day"
                earlier[rival_id, began.date()] += counted


def audit_rating_counts() -> Iterator[str]:
    """The counts behind the ranks have every rating once, but for those of banned players."""
    right = Q(player__banned_at=None, counted_points=F("points"), counted_points__isnull=False) | Q(
        player__banned_at__isnull=False, counted_points=None
    )
    for model in RATING_MODELS:
        for rating in model.objects.exclude(right).iterator():
            yield f"player {rating.player_id} has {rating}, but is counted with {rating.counted_points}"
    sums = RatingCount.objects.values_list("leaderboard", "width", "points").annotate(total=Sum("players"))
    counted = Counter({(leaderboard, width, points): total for leaderboard, width, points, total in sums.iterator()})
    actual = counts_from_ratings()
    for key in sorted(counted.keys() | actual.keys()):
        if counted[key] != actual[key]:
            leaderboard, width, points = key
            span = f"from {points} to {points + width - 1}"
            yield f"leaderboard {leaderboard} has {actual[key]} ratings {span}, but counts {counted[key]}"
