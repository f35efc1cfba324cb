import unicodedata
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.accounts.names import caseless
from collection.core.spelling import key_to_store, with_key

from ..models import MAX_COINS_AT_ONCE

MAX_CODE_LENGTH = 40
MAX_TYPED_LENGTH = 200
MAX_CAP = 1_000_000_000  # SQLite would take more than PostgreSQL can, and the site could then not be moved


def bare_code(code: str) -> str:
    """Equal for codes that differ only in case, in spaces, or in the invisible marks that pasting brings."""
    return "".join(mark for mark in caseless(code) if not mark.isspace() and unicodedata.category(mark) != "Cf")


class PromoCode(models.Model):
    code = models.CharField(
        _("code"), max_length=MAX_CODE_LENGTH, help_text=_("Players may type it in any case, with or without spaces.")
    )
    key = models.TextField(unique=True, editable=False)
    amount = models.PositiveIntegerField(
        _("coins"), validators=[MinValueValidator(1), MaxValueValidator(MAX_COINS_AT_ONCE)]
    )
    starts_at = models.DateTimeField(
        _("starts"), null=True, blank=True, help_text=_("Leave empty for a code that works at once.")
    )
    expires_at = models.DateTimeField(
        _("expires"), null=True, blank=True, help_text=_("Leave empty for a code that never expires.")
    )
    cap = models.PositiveIntegerField(
        _("cap"),
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_CAP)],
        help_text=_("How many players can redeem it. Leave empty for any number."),
    )

    class Meta:
        verbose_name = _("promo code")
        verbose_name_plural = _("promo codes")

    def __str__(self) -> str:
        return self.code

    def save(self, **kwargs: Any) -> None:
        self.key = key_to_store(PromoCode.objects.all(), "key", bare_code(self.code))
        super().save(**kwargs)

    def clean(self) -> None:
        if self.code and not bare_code(self.code):
            raise ValidationError({"code": _("A code needs at least one visible character.")})
        if (found := PromoCode.typed_as(self.code).first()) and found != self:
            raise ValidationError({"code": _("Players could not tell this from the code “%s”.") % found})
        if self.starts_at and self.expires_at and self.expires_at <= self.starts_at:
            raise ValidationError({"expires_at": _("A code must expire after it starts.")})

    @classmethod
    def typed_as(cls, text: str) -> models.QuerySet["PromoCode"]:
        """The code that this text redeems. Of two that differ only in е and ё, the one spelled as typed comes first."""
        return with_key(PromoCode.objects.all(), "key", bare_code(text))

    @property
    def is_running(self) -> bool:
        """Whether it has started and not expired."""
        now = timezone.now()
        return (self.starts_at is None or self.starts_at <= now) and (self.expires_at is None or now < self.expires_at)


class Redemption(models.Model):
    """Immutable. The count of a code's uses is here and not on the code, so that no edit of the code can undo it."""

    promo_code = models.ForeignKey(PromoCode, models.PROTECT, related_name="redemptions", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="redemptions", db_index=False)
    number = models.PositiveIntegerField()  # among the code's, from 1
    amount = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("use of a promo code")
        verbose_name_plural = _("uses of promo codes")
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "promo_code"], name="one_redemption_per_player"),
            models.UniqueConstraint(fields=["promo_code", "number"], name="redemptions_of_code"),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"

    @property
    def cause(self) -> str:
        return f"{self.promo_code_id}:{self.player_id}"
