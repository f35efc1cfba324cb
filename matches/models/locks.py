from collections.abc import Callable
from datetime import datetime
from typing import Self

from django.db import models
from django.utils import timezone


class NamedLock(models.Model):
    """A row to lock for things that have no row of their own, such as the queue and the clocks' sweep."""

    name = models.CharField(max_length=16, primary_key=True)
    touched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def lock(cls, name: str, first_touched_at: Callable[[], datetime] = timezone.now) -> Self:
        return cls.objects.select_for_update().get_or_create(name=name, defaults={"touched_at": first_touched_at})[0]
