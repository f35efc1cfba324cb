from typing import ClassVar
from uuid import UUID

from django.conf import settings
from django.db import models
from django.utils import timezone

from collection.core.due_work import DueWork

from .choices import Mode
from .match import Match


class Ticket(DueWork):
    """A waiting queue match, with what pairing needs to know. It is deleted when that match starts or is cancelled.

    `due_at` is set only after an outage, or a failure of the sweep on the ticket. It is skipped until that time.
    """

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True)
    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    mode = models.CharField(max_length=16, choices=Mode)
    rating = models.IntegerField()
    strength = models.PositiveSmallIntegerField()  # the sum of the hand's values
    recent_opponents = models.JSONField(default=list)  # players' ids, once for each duel
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"ticket {self.pk}"


class BaseRating(models.Model):
    """A registered player's standing in one leaderboard. Write it only through ladder/ranks.py, which counts it."""

    LEADERBOARD_FIELDS: ClassVar[tuple[str, ...]] = ("mode",)  # those that say which leaderboard a row is in

    player_id: UUID
    mode = models.CharField(max_length=16, choices=Mode)
    mu = models.FloatField(default=25.0)  # with sigma, openskill's values for a newcomer
    sigma = models.FloatField(default=25 / 3)
    points = models.IntegerField(default=1000)  # stored for the leaderboard's index
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    counted_points = models.IntegerField(null=True)  # as `RatingCount` has it; null while the player is banned

    class Meta:
        abstract = True

    @property
    def leaderboard(self) -> str:
        return "/".join(str(getattr(self, name)) for name in self.LEADERBOARD_FIELDS)


class Rating(BaseRating):
    """A player's lifetime standing in one mode, from their first rated duel on."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["mode", "-points", "id"], name="leaderboard")]
        constraints = [models.UniqueConstraint(fields=["player", "mode"], name="one_rating_per_mode")]

    def __str__(self) -> str:
        return f"{self.points} in {self.mode}"


class RatingCount(models.Model):
    """How many of a leaderboard's players have from `points` to just under `points + width`: the sum of such rows.

    A change of rating only inserts rows, so duels that end together never wait for each other or deadlock.
    A periodic task adds those into the range's one `merged` row.
    """

    leaderboard = models.CharField(max_length=40)
    width = models.SmallIntegerField()
    points = models.IntegerField()
    players = models.IntegerField()
    merged = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["leaderboard", "width", "points"], name="counts_by_range"),
            models.Index(fields=["id"], condition=models.Q(merged=False), name="counts_to_merge"),
        ]

    def __str__(self) -> str:
        return f"{self.players} from {self.points} in {self.leaderboard}"
