from django.conf import settings
from django.db import models

from .stream import Contribution, commitment_to


class Secret(models.Model):
    """A player's share of randomness: promised by its commitment, used for one draw, immutable after that."""

    class Use(models.TextChoices):
        BOOSTER = "booster"
        MATCH = "match"

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="secrets")
    value = models.CharField(max_length=64, editable=False)
    used_for = models.CharField(max_length=16, choices=Use, null=True)  # noqa: DJ001  (the trigger tests for null)
    nonce = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(used_for=None), name="one_unused_secret_per_player"
            )
        ]

    def __str__(self) -> str:
        return self.commitment

    @property
    def commitment(self) -> str:
        return commitment_to(self.value)

    @property
    def contribution(self) -> Contribution:
        return Contribution(self.value, self.nonce)
