from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MOST_COINS_AT_ONCE = 1_000_000_000


class Wallet(models.Model):
    """The sum of a player's entries. Only `post_entry` changes it."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True)
    balance = models.BigIntegerField(_("balance"), default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.balance)


class Reason(models.TextChoices):
    WELCOME = "welcome", _("welcome coins")
    BOOSTER = "booster", _("booster")
    PAYMENT_REVERSAL = "payment_reversal", _("payment reversed")


class Entry(models.Model):
    """One line of the ledger. Immutable."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries", db_index=False)
    amount = models.BigIntegerField(_("amount"))
    balance_after = models.BigIntegerField(_("balance after"))
    reason = models.CharField(_("reason"), max_length=32, choices=Reason)
    # Together with the reason it names the one event behind the entry, such as a booster's id.
    cause = models.CharField(_("cause"), max_length=100)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        default_permissions = ("view",)
        indexes = [models.Index(fields=["player", "id"], name="entries_of_player")]
        constraints = [
            models.UniqueConstraint(fields=["reason", "cause"], name="one_entry_per_cause"),
            models.CheckConstraint(
                condition=models.Q(balance_after__gte=0)
                | models.Q(amount__gt=0)
                | models.Q(reason=Reason.PAYMENT_REVERSAL),
                name="only_a_reversal_makes_debt",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.reason}"


class Economy(models.Model):
    """The operator's prices and grants: one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    welcome_coins = models.PositiveIntegerField(
        _("welcome coins"), default=300, validators=[MaxValueValidator(MOST_COINS_AT_ONCE)]
    )
    booster_price = models.PositiveIntegerField(
        _("booster price"), default=100, validators=[MaxValueValidator(MOST_COINS_AT_ONCE)]
    )

    class Meta:
        verbose_name = _("economy")
        verbose_name_plural = _("economy")
        default_permissions = ("view", "change")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_economy")]

    def __str__(self) -> str:
        return str(_("economy"))

    @classmethod
    def current(cls) -> Self:
        """Read afresh each time, so that every server follows a change at once."""
        return cls.objects.filter(pk=1).first() or cls()
