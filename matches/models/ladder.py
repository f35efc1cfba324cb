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
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"ticket {self.pk}"


class Rating(models.Model):
    """A registered player's standing in one mode, from their first rated duel on."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False)
    mode = models.CharField(max_length=16, choices=Mode)
    mu = models.FloatField(default=25.0)  # with sigma, openskill's values for a newcomer
    sigma = models.FloatField(default=25 / 3)
    points = models.IntegerField(default=1000)  # stored for the leaderboard's index
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["mode", "-points", "id"], name="leaderboard")]
        constraints = [models.UniqueConstraint(fields=["player", "mode"], name="one_rating_per_mode")]

    def __str__(self) -> str:
        return f"{self.points} in {self.mode}"
