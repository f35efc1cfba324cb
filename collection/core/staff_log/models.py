from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from .values import show


class Topic(models.TextChoices):
    ECONOMY = "economy", pgettext_lazy("log", "Economy")
    SET = "set", pgettext_lazy("log", "Card sets")
    SALE = "sale", pgettext_lazy("log", "Sales")
    SEASON = "season", pgettext_lazy("log", "Seasons")
    PACK = "pack", pgettext_lazy("log", "Coin packs")
    PROMO_CODE = "promo_code", pgettext_lazy("log", "Promo codes")
    GRANT = "grant", pgettext_lazy("log", "Grants")
    MESSAGE = "message", pgettext_lazy("log", "Messages")
    BAN = "ban", pgettext_lazy("log", "Bans")
    MODERATION = "moderation", pgettext_lazy("log", "Moderation")
    RIGHTS = "rights", pgettext_lazy("log", "Rights")
    ACCOUNT = "account", pgettext_lazy("log", "Accounts")
    SERVER_KEY = "server_key", pgettext_lazy("log", "Server keys")
    WEBHOOK = "webhook", pgettext_lazy("log", "Webhooks")
    OTHER = "other", pgettext_lazy("log", "Other")


def topics() -> list[tuple[str, Any]]:
    """A function, so that a new topic needs no migration."""
    return Topic.choices


class Line(NamedTuple):
    label: str
    old: str | None  # None if there was no earlier value, as in something just added
    new: str


class StaffAction(models.Model):
    """One thing that staff did. Immutable, except that erasing its player sets `personal` to null.

    It holds no account's name, so an erased account shows only under its `erased-` name.
    """

    created_at = models.DateTimeField(_("time"), default=timezone.now)
    # Null for the command line.
    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    topic = models.CharField(pgettext_lazy("log", "topic"), max_length=16, choices=topics)
    action = models.JSONField()
    content_type = models.ForeignKey(ContentType, models.PROTECT, null=True, related_name="+", db_index=False)
    object_id = models.TextField(blank=True)
    # What the object was called then. Empty if it is an account.
    name_en = models.TextField(blank=True)
    name_ru = models.TextField(blank=True)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # Both are lists of [label, old, new]; values.py says how each is stored.
    changes = models.JSONField(default=list)
    personal = models.JSONField(default=list, null=True)

    class Meta:
        verbose_name = _("entry in the staff's log")
        verbose_name_plural = _("staff's log")
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["created_at"], name="staff_actions_by_time"),
            models.Index(fields=["content_type", "object_id"], name="staff_actions_of_object"),
        ]

    def __str__(self) -> str:
        return show(self.action)

    @property
    def author(self) -> str:
        return str(self.staff or _("the command line"))

    @property
    def name(self) -> str:
        return self.name_ru if get_language() == "ru" else self.name_en

    def lines(self) -> list[Line]:
        return [
            Line(show(label), None if old is None else show(old), show(new))
            for label, old, new in [*self.changes, *(self.personal or [])]
        ]
