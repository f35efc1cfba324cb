from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from django.db.models import Count, F, Q

from collection.accounts.audit import player_batches
from collection.catalog.releases import catalog_at
from collection.inbox.models import Message
from matches.ladder.prizes import prizes_by_place, share_of
from matches.ladder.ratings import points_for
from matches.models import Mode, Outcome, Season, SeasonRating, Seat
from matches.models.seasons import OPPONENTS_FOR_A_PRIZE
from matches.models.stakes import CREDITED, RATED


def audit_seasons() -> Iterator[str]:
    """Seasons do not overlap, and each has only duels that began in it and fit its format."""
    seasons = list(Season.objects.order_by("starts_at", "ends_at"))
    for earlier, later in pairwise(seasons):
        if later.starts_at < earlier.ends_at:
            yield f"seasons {earlier.pk} and {later.pk} overlap"
    for season in seasons:
        outside = Q(started_at__lt=season.starts_at) | Q(started_at__gte=season.ends_at) | Q(started_at=None)
        for match_id in season.matches.filter(outside).values_list("pk", flat=True).iterator():
            yield f"match {match_id} did not begin in its season, {season.pk}"
        if season.confirmed_at and season.matches.filter(ended_at=None).exists():
            yield f"season {season.pk} is finished, but a duel of it is running"
        yield from _illegal_hands(season)


def _illegal_hands(season: Season) -> Iterator[str]:
    """By the values that each duel was played with."""
    if not season.hand_format.is_open:
        seats = Seat.objects.filter(match__season=season, chosen__isnull=False)
        for match_id, release, chosen in seats.values_list("match", "match__release", "chosen").iterator():
            cards = catalog_at(release).cards
            if season.hand_format.breach_by([cards[code] for code in chosen or () if code in cards]):
                yield f"match {match_id} has a hand that the format of its season, {season.pk}, does not allow"


def audit_season_ratings() -> Iterator[str]:
    """Season ratings count every rated duel of their season once, and the opponents met."""
    if not Season.objects.exists():
        return
    table = ["player", "match__season", "match__mode"]
    for player_ids in player_batches():
        # Erasure takes the ratings away.
        seats = Seat.objects.filter(player__in=player_ids, player__erased_at=None, match__season__isnull=False)
        results = seats.filter(RATED).values_list(*table, "outcome").annotate(Count("pk"))
        played = Counter({tuple(key): count for *key, count in results})
        # Both seats of each duel are joined, so the player is among those counted.
        opponents = (
            seats.filter(CREDITED).values_list(*table).annotate(met=Count("match__seats__player", distinct=True) - 1)
        )
        met = {tuple(key): count for *key, count in opponents}
        for rating in SeasonRating.objects.filter(player__in=player_ids):
            key = (rating.player_id, rating.season_id, rating.mode)
            played.subtract({(*key, Outcome.WIN): rating.wins, (*key, Outcome.DRAW): rating.draws})
            played.subtract({(*key, Outcome.LOSS): rating.losses})
            if rating.points != points_for(rating):
                yield f"player {rating.player_id} has {rating}, which their skill does not give"
            if rating.opponents != min(met.get(key, 0), OPPONENTS_FOR_A_PRIZE):
                yield f"player {rating.player_id} has a wrong count of opponents in season {rating.season_id}"
        for player_id, season_id in {key[:2] for key, difference in played.items() if difference}:
            yield f"player {player_id} has ratings that do not count the rated duels of season {season_id}"


def audit_awards() -> Iterator[str]:
    """Every award of a season is its place's share of the prizes, and was sent once."""
    messages = Message.objects.filter(cause__startswith="season:").values_list("player", "cause", "coins", "boosters")
    sent = {(player_id, cause): (coins, boosters) for player_id, cause, coins, boosters in messages.iterator()}
    for season in Season.objects.prefetch_related("prizes"):
        awards = list(season.awards.annotate(erased_at=F("player__erased_at")))
        tied = Counter((award.mode, award.place) for award in awards)
        prizes = {mode: prizes_by_place(season.prizes.all(), mode) for mode in Mode.values}
        for award in awards:
            gift, message = (award.coins, award.boosters), sent.pop((award.player_id, award.cause), None)
            share = share_of(prizes[award.mode], award.place, tied[award.mode, award.place], season.booster_value)
            if gift != share or not season.confirmed_at:
                yield f"player {award.player_id} has an award for {award} that the season does not give"
            if not (award.sent_at or season.due_at):
                yield f"the prize of player {award.player_id} for {award} is neither sent nor due"
            if message != (gift if award.sent_at else None) and not (award.erased_at and message is None):
                yield f"the prize of player {award.player_id} for {award} differs from what was sent"
    for player_id, cause in sent:
        yield f"player {player_id} was sent a prize that no award names ({cause})"
