from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_KEY_LENGTH = 255


class IdempotencyKey(models.Model):
    """A request that succeeded, and its answer."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=MAX_KEY_LENGTH)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    answer = models.BinaryField(default=b"")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_request_per_key")]

    def __str__(self) -> str:
        return self.key


class ClockReading(models.Model):
    """The last time that a sweep read the clock. There is one row, and clock.py keeps it."""

    at = models.DateTimeField()
    # For each jump ahead that is still in doubt: its length and the running time until it is trusted, in seconds.
    jumps = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.at)
