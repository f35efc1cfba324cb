from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

MAX_COINS_AT_ONCE = 1_000_000_000

# A grant by the operator's own server is a payment, or its reversal, whose cause begins so.
OPERATOR_CAUSE = "operator:"
BY_OPERATOR = models.Q(cause__startswith=OPERATOR_CAUSE)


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
    MATCH = "match", _("match reward")
    SUPPORT = "support", _("from support")
    PROMO = "promo", _("promo code")
    GIFT = "gift", _("gift in a message")
    PAYMENT = "payment", _("payment")
    PAYMENT_REVERSAL = "payment_reversal", _("payment reversed")


class Entry(models.Model):
    """One line of the ledger. Immutable."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="entries", db_index=False)
    amount = models.BigIntegerField(_("amount"))
    balance_after = models.BigIntegerField(_("balance after"))
    reason = models.CharField(_("reason"), max_length=32, choices=Reason)
    # Together with the reason it names the one event behind the entry, such as a booster's id.
    cause = models.CharField(_("cause"), max_length=100)
    # Who granted or took the coins by hand, and why. For staff: players do not see either.
    staff = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False, verbose_name=_("staff")
    )
    note = models.CharField(_("note"), max_length=200, blank=True)
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["player", "id"], name="entries_of_player"),
            models.Index(fields=["created_at"], name="entries_by_time"),
        ]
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

    @property
    def is_by_operator(self) -> bool:
        return self.cause.startswith(OPERATOR_CAUSE)


def _coins(name: StrOrPromise, default: int, help_text: StrOrPromise) -> "models.PositiveIntegerField[int, int]":
    return models.PositiveIntegerField(
        name, default=default, help_text=help_text, validators=[MaxValueValidator(MAX_COINS_AT_ONCE)]
    )


class Economy(models.Model):
    """The operator's prices and grants: one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    welcome_coins = _coins(_("welcome coins"), 300, _("Given once to each new player or guest."))
    booster_price = _coins(_("booster price"), 100, _("A collection takes twelve."))
    queue_win_coins = _coins(_("coins for a win in the queue"), 25, _("Once each player has played three cards."))
    queue_draw_coins = _coins(_("coins for a draw in the queue"), 8, _("To each player."))
    queue_loss_coins = _coins(_("coins for a loss in the queue"), 2, _("Nothing is paid to a player who leaves."))
    normal_bot_coins = _coins(_("coins for beating the normal bot"), 8, _("The easy bot pays nothing."))
    hard_bot_coins = _coins(_("coins for beating the hard bot"), 20, _("A draw with a bot pays nothing."))
    daily_reward_cap = _coins(_("daily cap on rewards"), 200, _("The most that matches pay a player in a UTC day."))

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
