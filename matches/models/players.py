from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_BLOCKS = 1000


class Block(models.Model):
    """`player` takes no challenge or rematch from `blocked`. The queue never reads this table."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "blocked"], name="one_block_per_pair"),
            models.CheckConstraint(condition=~models.Q(player=models.F("blocked")), name="no_block_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"block {self.pk}"


class Subtotal(models.Model):
    """The results of a veteran's seats up to `last_seat`, all of which have ended. Only later ones need counting."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="+")
    last_seat = models.BigIntegerField(default=0)  # its id
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"subtotal of {self.pk}"
