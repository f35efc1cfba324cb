import uuid

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, pgettext_lazy

from collection.core.due_work import DueWork, due_index
from collection.core.models import MAX_KEY_LENGTH
from collection.wallet.models import MAX_COINS_AT_ONCE, Entry

from .money import coins_for, places, to_major


def show_money(amount: int, currency: str) -> str:
    return f"{number_format(to_major(amount, currency), force_grouping=True)}\N{NO-BREAK SPACE}{currency}"


class ProviderName(models.TextChoices):
    STRIPE = "stripe", "Stripe"
    YOOKASSA = "yookassa", _("YooKassa")


class CoinPack(models.Model):
    code = models.SlugField(_("code"), max_length=40, unique=True, help_text=_("The pack's name in the API."))
    provider = models.CharField(_("provider"), max_length=16, choices=ProviderName)
    coins = models.PositiveIntegerField(
        _("coins"), validators=[MinValueValidator(1), MaxValueValidator(MAX_COINS_AT_ONCE)]
    )
    amount = models.PositiveIntegerField(_("price"))
    currency = models.CharField(
        _("currency"),
        max_length=3,
        validators=[RegexValidator(r"\A[A-Z]{3}\Z", _("Give the currency's code of three Latin letters."))],
    )
    on_sale = models.BooleanField(_("on sale"), default=True)

    class Meta:
        verbose_name = _("coin pack")
        verbose_name_plural = _("coin packs")
        constraints = [
            models.CheckConstraint(condition=models.Q(coins__gt=0, amount__gt=0), name="pack_has_coins_and_price")
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def decimals(self) -> int:
        return places(self.currency)


class Status(models.TextChoices):
    PENDING = "pending", pgettext_lazy("payment", "pending")
    CANCELLED = "cancelled", pgettext_lazy("payment", "cancelled")
    PAID = "paid", pgettext_lazy("payment", "paid")
    PARTLY_REFUNDED = "partly_refunded", pgettext_lazy("payment", "partly refunded")
    REFUNDED = "refunded", pgettext_lazy("payment", "refunded")
    DISPUTED = "disputed", pgettext_lazy("payment", "disputed")
    HELD = "held", pgettext_lazy("payment", "held for support")


class Payment(DueWork):
    """One attempt to buy a pack, on the terms that it began with. Only its `request` can hold personal data.

    It is due when the provider must be called, to open the checkout or to ask for its status.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Null only if reconciliation found the payment, and its player is not in the database either.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        related_name="payments",
        db_index=False,
        verbose_name=_("player"),
    )
    number = models.PositiveIntegerField(null=True)  # among the player's, from 1
    created_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)
    # True if reconciliation found it at the provider, and support has not accepted it yet.
    stray = models.BooleanField(default=False)
    # True once support has credited it. Whatever money came then counts as the pack's price.
    accepted = models.BooleanField(default=False)

    pack = models.CharField(_("coin pack"), max_length=40)
    title = models.CharField(max_length=100)
    site_url = models.TextField(blank=True)
    return_url = models.TextField(blank=True)  # empty for the browser game's shop
    provider = models.CharField(_("provider"), max_length=16, choices=ProviderName)
    coins = models.PositiveIntegerField(_("coins"))
    amount = models.PositiveBigIntegerField(_("price"))
    currency = models.CharField(_("currency"), max_length=3)

    key = models.CharField(max_length=MAX_KEY_LENGTH, blank=True)  # the request's Idempotency-Key
    # What is sent to open the checkout, as JSON. A provider refuses a retry that differs from the first try, so this
    # is kept until the checkout is open or given up. A receipt's e-mail address is in it.
    request = models.TextField(blank=True)
    refusal = models.TextField(blank=True)  # the provider's reason, if it refused to open the checkout
    opening_until = models.DateTimeField(null=True)  # while someone is opening the checkout
    checkout_url = models.TextField(blank=True)
    handed_over = models.BooleanField(default=False)  # whether a request has been answered with the checkout
    checkout_id = models.CharField(_("checkout at the provider"), max_length=255, blank=True, db_index=True)
    charge_id = models.CharField(_("charge at the provider"), max_length=255, blank=True, db_index=True)

    # The provider's last word.
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.PENDING)
    test = models.BooleanField(_("test payment"), default=False)
    clearing = models.BooleanField(default=False)  # the player has finished at the checkout, and the bank has not
    received = models.PositiveBigIntegerField(default=0)
    tax = models.PositiveBigIntegerField(default=0)  # the part of `received` that was added to the price
    received_currency = models.CharField(max_length=3, blank=True)
    refunded = models.PositiveBigIntegerField(default=0)
    disputed = models.PositiveBigIntegerField(default=0)
    credited = models.PositiveIntegerField(_("coins credited"), default=0)
    paid_at = models.DateTimeField(null=True)
    changed_at = models.DateTimeField(default=timezone.now)

    # Status requests to the provider are numbered, so that a late answer cannot overwrite a newer one.
    asked = models.PositiveIntegerField(default=0)
    answered = models.PositiveIntegerField(default=0)
    checked_at = models.DateTimeField(_("last checked"), null=True)
    trouble = models.CharField(_("last failure"), max_length=200, blank=True)

    class Meta:
        verbose_name = _("payment")
        verbose_name_plural = _("payments")
        default_permissions = ("view",)
        permissions = [
            ("accept_payment", gettext_noop("Can credit held payments")),
            ("view_takings", gettext_noop("Can view revenue and coins by day")),
        ]
        indexes = [
            due_index("payments_due"),
            models.Index(fields=["created_at"], condition=models.Q(status=Status.HELD), name="payments_held"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "number"], name="payments_of_player"),
            models.UniqueConstraint(fields=["player", "key"], condition=~models.Q(key=""), name="one_payment_per_key"),
            models.UniqueConstraint(
                fields=["provider", "checkout_id"], condition=~models.Q(checkout_id=""), name="one_payment_per_checkout"
            ),
            models.CheckConstraint(condition=models.Q(credited__lte=models.F("coins")), name="no_more_than_the_pack"),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def price(self) -> str:
        return show_money(self.amount, self.currency)

    @property
    def decimals(self) -> int:
        return places(self.currency)

    @property
    def payable_at(self) -> str | None:
        return (self.status == Status.PENDING and not self.clearing and self.checkout_url) or None

    @property
    def kept(self) -> int:
        """The money received, less refunds and disputes."""
        return max(self.received - self.refunded - self.disputed, 0)

    @property
    def paid_as_agreed(self) -> bool:
        return self.received > 0 and (self.received - self.tax, self.received_currency) == (self.amount, self.currency)

    @property
    def buys_coins(self) -> bool:
        return self.accepted or (self.paid_as_agreed and not self.stray)

    @property
    def coins_paid_for(self) -> int:
        """The pack, less the share of the money that has gone back."""
        return coins_for(self.coins, self.received, self.kept) if self.kept else 0

    @property
    def coins_due(self) -> int:
        return self.coins_paid_for if self.buys_coins else 0


class Source(models.TextChoices):
    PLAYER = "player", _("the player")
    NOTIFICATION = "notification", _("a notification")
    SWEEP = "sweep", _("a routine check")
    STAFF = "staff", _("support")


class Step(models.Model):
    """One line of a payment's history: how it stood after a change. Immutable."""

    payment = models.ForeignKey(Payment, models.PROTECT, related_name="steps")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    source = models.CharField(max_length=16, choices=Source)
    status = models.CharField(max_length=16, choices=Status)
    money = models.BigIntegerField(default=0)  # what came in, or went back if negative
    entry = models.OneToOneField(Entry, models.PROTECT, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.status

    @property
    def coins(self) -> int:
        return self.entry.amount if self.entry else 0
