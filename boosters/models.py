import uuid

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collection.catalog.card import BASE_SET, MAX_CODE_LENGTH
from collection.catalog.models import CardSet, Release
from collection.core.rules import BOOSTER_LIMIT
from collection.draws.models import Secret


class Allowance(models.Model):
    """How many boosters of an expansion a player may have, for the trigger that refuses one more.

    It is written with the set's first booster, when the set is frozen. A backup is restored in the order of the
    tables' names, so this table's name must sort before Booster's.
    """

    set = models.CharField(primary_key=True, max_length=MAX_CODE_LENGTH)
    boosters = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.set}: {self.boosters}"


class Booster(models.Model):
    """Bought or given sealed. Its cards are drawn when it is opened, and from then on it is immutable."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="boosters", db_index=False)
    # A code and not a foreign key, for which PostgreSQL would lock the set's one row in every purchase.
    set = models.CharField(max_length=MAX_CODE_LENGTH, default=BASE_SET)
    number = models.PositiveSmallIntegerField(_("number"))  # within the set, in the order received, from 1
    price = models.PositiveIntegerField(_("price"))
    regular_price = models.PositiveIntegerField(null=True)  # only if it was bought at a discount
    gift = models.BooleanField(default=False)  # a gift has no ledger entry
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
            models.UniqueConstraint(fields=["player", "set", "number"], name="boosters_of_player"),
            models.CheckConstraint(
                condition=models.Q(number__gte=1) & (models.Q(number__lte=BOOSTER_LIMIT) | ~models.Q(set=BASE_SET)),
                name="no_thirteenth_booster",
            ),
            models.CheckConstraint(condition=models.Q(gift=False) | models.Q(price=0), name="a_gift_is_free"),
            models.CheckConstraint(
                condition=models.Q(opened_at=None, release=None, secret=None)
                | models.Q(opened_at__isnull=False, release__isnull=False, secret__isnull=False),
                name="booster_is_sealed_or_opened",
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.number}"


class Sale(models.Model):
    """A discount on a set's boosters. No task starts or ends it: each price is worked out from these rows."""

    card_set = models.ForeignKey(
        CardSet,
        models.PROTECT,
        related_name="sales",
        limit_choices_to={"released": True},
        db_index=False,
        verbose_name=_("card set"),
    )
    percent = models.PositiveSmallIntegerField(
        _("discount, %"),
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("Taken off the set's regular price. The result is rounded down to whole coins."),
    )
    starts_at = models.DateTimeField(_("start"))
    ends_at = models.DateTimeField(_("end"))

    class Meta:
        verbose_name = _("sale")
        verbose_name_plural = _("sales")
        indexes = [models.Index(fields=["card_set", "ends_at"], name="sales_of_set")]
        constraints = [
            models.CheckConstraint(condition=models.Q(percent__range=(1, 100)), name="discount_is_a_percentage"),
            models.CheckConstraint(condition=models.Q(ends_at__gte=models.F("starts_at")), name="sale_runs_forwards"),
        ]

    def __str__(self) -> str:
        return f"{self.card_set}, \N{MINUS SIGN}{self.percent}%"
