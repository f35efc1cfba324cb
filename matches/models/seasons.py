from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.dates import MONTHS
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import BASE_SET
from collection.catalog.models import CardSet
from collection.core.due_work import DueWork, due_index
from collection.wallet.models import MAX_COINS_AT_ONCE

from .choices import Mode, SeasonStatus
from .formats import HandFormat
from .ladder import BaseRating

MAX_NAME_LENGTH = 50  # leaves room in a message's title
MAX_PLACE = 1000
OPPONENTS_FOR_A_PRIZE = 5

_PLACES = [MinValueValidator(1), MaxValueValidator(MAX_PLACE)]
_COINS = [MaxValueValidator(MAX_COINS_AT_ONCE)]


class Season(DueWork):
    """A period with ratings of its own. It starts and ends by its dates alone.

    It falls due when its repeat is to be scheduled, when it ends, and while confirmed prizes wait to be sent.
    """

    name_en = models.CharField(_("English name"), max_length=MAX_NAME_LENGTH, blank=True)
    name_ru = models.CharField(_("Russian name"), max_length=MAX_NAME_LENGTH, blank=True)
    starts_at = models.DateTimeField(_("start"))
    ends_at = models.DateTimeField(_("end"))

    repeats_monthly = models.BooleanField(_("repeat monthly"), default=False)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, editable=False, related_name="repeat")
    # Repeats are counted from the dates that staff last chose, so that the 31st comes back after a February.
    first_starts_at = models.DateTimeField(null=True, editable=False)
    first_ends_at = models.DateTimeField(null=True, editable=False)

    # The format of the extended queue.
    sets = models.JSONField(_("sets allowed"), default=list, blank=True)  # codes; empty allows every set
    budget = models.PositiveSmallIntegerField(_("budget"), null=True, blank=True)  # for the sum of a hand's values

    booster_set = models.ForeignKey(
        CardSet, models.PROTECT, default=BASE_SET, related_name="+", db_index=False, verbose_name=_("boosters' set")
    )
    booster_value = models.PositiveIntegerField(_("coins in place of a booster"), default=0, validators=_COINS)

    confirmed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        permissions = [("confirm_season", gettext_noop("Can confirm the winners of a season"))]
        indexes = [due_index("seasons_due"), models.Index(fields=["ends_at"], name="seasons_by_end")]
        constraints = [models.CheckConstraint(condition=Q(ends_at__gte=F("starts_at")), name="season_runs_forwards")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """In the active language. Monthly seasons share a name, so theirs ends with the month."""
        name = self.name_ru or self.name_en if get_language() == "ru" else self.name_en or self.name_ru
        if not (self.repeats_monthly or self.first_starts_at):
            return name
        start = self.starts_at.astimezone(ZoneInfo(settings.STAFF_TIME_ZONE))
        month = str(MONTHS[start.month])
        return f"{name}, {month.lower() if get_language() == 'ru' else month} {start.year}"

    @property
    def hand_format(self) -> HandFormat:
        return HandFormat(self.sets, self.budget)

    def status(self, now: datetime) -> SeasonStatus:
        if self.confirmed_at:
            return SeasonStatus.FINISHED
        if now < self.starts_at:
            return SeasonStatus.ANNOUNCED
        return SeasonStatus.RUNNING if now < self.ends_at else SeasonStatus.CLOSING


class Prize(models.Model):
    """What each of a range of places wins. With neither coins nor boosters, it is the badge alone."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="prizes")
    mode = models.CharField(_("mode"), max_length=16, choices=Mode, blank=True)  # blank for each of the modes
    first_place = models.PositiveSmallIntegerField(_("from place"), validators=_PLACES)
    last_place = models.PositiveSmallIntegerField(_("to place"), validators=_PLACES)
    coins = models.PositiveIntegerField(_("coins"), default=0, validators=_COINS)
    boosters = models.PositiveSmallIntegerField(_("sealed boosters"), default=0)

    class Meta:
        verbose_name = _("prize")
        verbose_name_plural = _("prizes")
        default_permissions = ()  # those of the season apply
        ordering = ["mode", "first_place"]
        constraints = [
            models.CheckConstraint(
                condition=Q(first_place__gte=1, last_place__gte=F("first_place")), name="prize_places_run_forwards"
            )
        ]

    def __str__(self) -> str:
        return str(self.first_place) if self.first_place == self.last_place else f"{self.first_place}–{self.last_place}"


class SeasonRating(BaseRating):
    """A player's standing in one mode of a season, from their first rated duel there."""

    LEADERBOARD_FIELDS = ("season_id", "mode")

    season = models.ForeignKey(Season, models.PROTECT, related_name="ratings", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="season_ratings", db_index=False)
    opponents = models.PositiveSmallIntegerField(default=0)  # different ones, counted up to OPPONENTS_FOR_A_PRIZE

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["season", "mode", "-points", "id"], name="season_leaderboard")]
        constraints = [models.UniqueConstraint(fields=["player", "season", "mode"], name="one_rating_per_season")]

    def __str__(self) -> str:
        return f"{self.points} in {self.mode} of season {self.season_id}"


class Award(models.Model):
    """A winner's place and share of the prizes. It is stored once staff have confirmed it, and is then their badge."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="awards")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="awards", db_index=False)
    mode = models.CharField(max_length=16, choices=Mode)
    place = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    coins = models.PositiveIntegerField()
    boosters = models.PositiveSmallIntegerField()
    sent_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "season", "mode"], name="one_award_per_season")]

    def __str__(self) -> str:
        return f"place {self.place} in {self.mode} of season {self.season_id}"

    @property
    def cause(self) -> str:
        """Names the message that brings this prize."""
        return f"season:{self.season_id}:{self.mode}"
