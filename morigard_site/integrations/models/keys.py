from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from collection.wallet.models import Entry

MAX_NAME_LENGTH = 60
MAX_ID_LENGTH = 255  # of a user id or a reference that the operator's server sends


class Right(models.TextChoices):
    SESSIONS = "sessions", _("Sign the operator's users in")
    GRANTS = "grants", _("Grant and take back any player's coins")


class ServerKey(models.Model):
    """Only the key's hash is stored. A revoked key keeps its row, because its grants refer to it."""

    name = models.CharField(
        pgettext_lazy("server key", "name"), max_length=MAX_NAME_LENGTH, help_text=_("Which server holds the key.")
    )
    digest = models.CharField(max_length=64, unique=True, editable=False)
    prefix = models.CharField(_("begins with"), max_length=16, editable=False)
    rights = models.JSONField(pgettext_lazy("server key", "rights"))
    created_at = models.DateTimeField(pgettext_lazy("server key", "created"), default=timezone.now, editable=False)
    used_at = models.DateTimeField(_("last used"), null=True, editable=False)  # to the minute
    revoked_at = models.DateTimeField(pgettext_lazy("server key", "revoked"), null=True, editable=False)

    class Meta:
        verbose_name = _("server key")
        verbose_name_plural = _("server keys")
        # A key can mint coins, so making one is for superusers and cannot be delegated.
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"


class Grant(models.Model):
    """Coins that the operator's server granted or took back. Immutable, so its reference is used up for good."""

    reference = models.CharField(_("reference"), max_length=MAX_ID_LENGTH, unique=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="operator_grants", verbose_name=_("player")
    )
    coins = models.BigIntegerField(_("coins"))
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="+")  # its note is the grant's reason
    key = models.ForeignKey(ServerKey, models.PROTECT, related_name="grants", verbose_name=_("server key"))

    class Meta:
        verbose_name = _("grant by a server")
        verbose_name_plural = _("grants by servers")
        default_permissions = ("view",)
        constraints = [models.CheckConstraint(condition=~models.Q(coins=0), name="a_grant_moves_coins")]

    def __str__(self) -> str:
        return self.reference
