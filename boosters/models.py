import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.models import Release
from collection.core.rules import BOOSTER_LIMIT
from collection.draws.models import Secret


class Booster(models.Model):
    """Bought sealed. Its cards are drawn when it is opened, and from then on it is immutable."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="boosters", db_index=False)
    number = models.PositiveSmallIntegerField(_("number"))  # in the order bought, from 1
    price = models.PositiveIntegerField(_("price"))
    bought_at = models.DateTimeField(_("bought"), default=timezone.now)

    opened_at = models.DateTimeField(_("opened"), null=True)
    release = models.ForeignKey(Release, models.PROTECT, null=True, related_name="+", db_index=False)
    secret = models.OneToOneField(Secret, models.PROTECT, null=True)
    # Lists of codes: what could be drawn, what was drawn, in order, and the divine gifts that it brought.
    pool = models.JSONField(default=list)
    cards = models.JSONField(default=list)
    rewards = models.JSONField(default=list)

    class Meta:
        verbose_name = _("booster")
        verbose_name_plural = _("boosters")
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(fields=["player", "number"], name="boosters_of_player"),
            models.CheckConstraint(condition=models.Q(number__range=(1, BOOSTER_LIMIT)), name="no_thirteenth_booster"),
            models.CheckConstraint(
                condition=models.Q(opened_at=None, release=None, secret=None)
                | models.Q(opened_at__isnull=False, release__isnull=False, secret__isnull=False),
                name="booster_is_sealed_or_opened",
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"
