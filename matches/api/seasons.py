import re
from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from collection.core.json import Json
from collection.core.throttling import AddressThrottle
from collection.core.views import PublicView

from ..ladder.seasons import running_season, show_award
from ..models import Award, Mode, Prize, Season, SeasonRating, SeasonStatus
from ..models.seasons import OPPONENTS_FOR_A_PRIZE

CURRENT = "current"

_SEASON = {
    "id": 3,
    "name": "Winter Cup",
    "status": "running",
    "starts_at": "2026-01-01T00:00:00Z",
    "ends_at": "2026-02-01T00:00:00Z",
    "format": {"sets": ["base"], "budget": 110},
    "prizes": [{"mode": None, "first_place": 1, "last_place": 3, "coins": 500, "boosters": 2, "set": "base"}],
    "opponents_needed": OPPONENTS_FOR_A_PRIZE,
}


class SeasonFormatSerializer(serializers.Serializer[Any]):
    sets = serializers.ListField(child=serializers.CharField(), help_text="Codes. Empty if every set is allowed.")
    budget = serializers.IntegerField(allow_null=True, help_text="The most that a hand's values may add up to.")


class PrizeSerializer(serializers.Serializer[Any]):
    mode = serializers.ChoiceField(Mode.choices, allow_null=True, help_text="Null if each mode has this prize.")
    first_place = serializers.IntegerField()
    last_place = serializers.IntegerField()
    coins = serializers.IntegerField(help_text="For each of these places, as are the boosters.")
    boosters = serializers.IntegerField()
    set = serializers.CharField(allow_null=True, help_text="Of the boosters.")


class AwardSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(help_text="Among those who could win, so it may be better than the rank.")
    coins = serializers.IntegerField()
    boosters = serializers.IntegerField()


@extend_schema_serializer(examples=[OpenApiExample("Running", _SEASON)])
class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    status = serializers.ChoiceField(
        SeasonStatus.choices, help_text="`closing` lasts from the end until the winners are confirmed."
    )
    starts_at = serializers.DateTimeField()
    ends_at = serializers.DateTimeField()
    format = SeasonFormatSerializer(help_text="For chosen hands in the extended queue.")
    prizes = PrizeSerializer(many=True)
    opponents_needed = serializers.IntegerField(help_text="Different ones in a mode, to win a prize in it.")


class SeasonRecordSerializer(serializers.Serializer[Any]):
    season = serializers.IntegerField()
    name = serializers.CharField()
    mode = serializers.ChoiceField(Mode.choices)
    rating = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    opponents = serializers.IntegerField()
    prize = AwardSerializer(allow_null=True)


def show_season(season: Season) -> Json:
    return {
        "id": season.pk,
        "name": season.name,
        "status": season.status(timezone.now()).value,
        "starts_at": season.starts_at,
        "ends_at": season.ends_at,
        "format": {"sets": season.sets, "budget": season.budget},
        "prizes": [_show_prize(prize, season) for prize in season.prizes.all()],
        "opponents_needed": OPPONENTS_FOR_A_PRIZE,
    }


def _show_prize(prize: Prize, season: Season) -> Json:
    return {
        "mode": prize.mode or None,
        "first_place": prize.first_place,
        "last_place": prize.last_place,
        "coins": prize.coins,
        "boosters": prize.boosters,
        "set": season.booster_set_id if prize.boosters else None,
    }


def find_season(name: str) -> Season:
    """By its id, or the running one."""
    season = None
    if name == CURRENT:
        season = running_season(timezone.now())
    elif re.fullmatch("[0-9]{1,9}", name):
        season = Season.objects.filter(pk=name).first()
    if season is None:
        raise NotFound(_("No season is running.") if name == CURRENT else _("There is no such season."))
    return season


def season_columns(ratings: Sequence[SeasonRating]) -> dict[int, Json]:
    """What one season's leaderboard adds to each of these rows, by the row's id."""
    if not ratings:
        return {}
    awards = Award.objects.filter(
        season=ratings[0].season_id, mode=ratings[0].mode, player__in=[rating.player_id for rating in ratings]
    )
    won = {award.player_id: show_award(award) for award in awards}
    return {rating.pk: {"opponents": rating.opponents, "prize": won.get(rating.player_id)} for rating in ratings}


@extend_schema(tags=["Ratings"])
class SeasonsView(PublicView):
    throttle_classes = [AddressThrottle]

    @extend_schema(operation_id="list_seasons", responses=SeasonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Seasons

        Announced, running and past ones, the latest first.
        """
        seasons = Season.objects.annotate(start=F("starts_at")).order_by("-start", "-id")
        return self.paginated(seasons.prefetch_related("prizes"), show_season)
