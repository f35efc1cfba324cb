from dataclasses import asdict
from datetime import datetime
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from .card import BASE_SET, FIELDS, MAX_CODE_LENGTH, MAX_LORE_LENGTH, MAX_NAME_LENGTH, Card, Race, Tier
from .text import fold

MAX_NOTE_LENGTH = 200
MAX_PRICE = 1_000_000_000  # as for any sum of coins
MAX_POSITION = 1000
FIRST_YEAR, LAST_YEAR = 1970, 9998


def validate_year(time: datetime) -> None:
    """A time at either end of Python's calendar cannot be converted to every time zone."""
    if not FIRST_YEAR <= time.year <= LAST_YEAR:
        message = _("The year must be from %(first)d to %(last)d.")
        raise ValidationError(message, params={"first": FIRST_YEAR, "last": LAST_YEAR})


class Release(models.Model):
    """A published catalog. Immutable, so a process may keep one for good."""

    version = models.PositiveIntegerField(_("version"), primary_key=True)
    cards = models.JSONField(editable=False)  # a list with the fields of each Card
    note = models.CharField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)
    author = models.CharField(_("author"), max_length=150, blank=True)  # empty for the command line
    published_at = models.DateTimeField(_("published"), default=timezone.now)

    class Meta:
        verbose_name = _("release")
        verbose_name_plural = _("releases")
        default_permissions = ("view",)
        permissions = [("publish_release", gettext_noop("publish and roll back"))]

    def __str__(self) -> str:
        return str(self.version)


class CatalogState(models.Model):
    """The one row that publishing and a set's first sale both lock."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    live = models.ForeignKey(Release, models.PROTECT, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_catalog_state")]

    def __str__(self) -> str:
        return f"release {self.live_id}"


class Art(models.Model):
    """An uploaded picture, as WebP. Immutable, since an old release may show it."""

    digest = models.CharField(primary_key=True, max_length=64)  # SHA-256 of the content
    content = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class CardSet(models.Model):
    """The base set or an expansion. Its cards go through releases, but what is stored here applies at once."""

    code = models.CharField(
        _("code"),
        primary_key=True,
        max_length=MAX_CODE_LENGTH,
        help_text=_("Programs ask for the set by its code, so it cannot be changed later."),
    )
    name_ru = models.CharField(_("Russian name"), max_length=MAX_NAME_LENGTH)
    name_en = models.CharField(
        _("English name"), max_length=MAX_NAME_LENGTH, blank=True, help_text=_("If empty, the Russian one is shown.")
    )
    # Null for the base set, whose price is `Economy.booster_price`.
    price = models.PositiveIntegerField(_("booster price"), null=True, validators=[MaxValueValidator(MAX_PRICE)])
    on_sale_from = models.DateTimeField(
        _("start of sale"),
        null=True,
        blank=True,
        validators=[validate_year],
        help_text=_("Until then players see the cards but cannot buy them. If empty, a released set is on sale."),
    )
    art = models.CharField(_("picture"), max_length=64, blank=True, editable=False)  # the booster's, by its digest
    position = models.PositiveSmallIntegerField(
        _("order"),
        default=0,  # the base set's
        validators=[MinValueValidator(1), MaxValueValidator(MAX_POSITION)],
        help_text=_("The shop and the album show smaller numbers first, after the base set."),
    )
    released = models.BooleanField(default=False, editable=False)
    # Set by the first sale or gift. From then on the set's codes, races and tiers are fixed.
    frozen = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("card set")
        verbose_name_plural = _("card sets")
        ordering = ["position", "code"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(code=BASE_SET, price__isnull=True, position=0, released=True)
                | (~models.Q(code=BASE_SET) & models.Q(price__isnull=False, position__gt=0)),
                name="base_set_is_first_and_priced_by_the_economy",
            ),
            models.CheckConstraint(
                condition=models.Q(released=True) | models.Q(frozen=False), name="only_a_released_set_is_frozen"
            ),
        ]

    def __str__(self) -> str:
        return self.name(get_language())

    def name(self, language: str | None) -> str:
        return self.name_ru if language == "ru" else self.name_en or self.name_ru

    @property
    def is_base(self) -> bool:
        return self.code == BASE_SET


class DraftCard(models.Model):
    """A card as curators are working on it. Written only by the actions in editing.py."""

    code = models.CharField(
        _("code"),
        primary_key=True,
        max_length=MAX_CODE_LENGTH,
        help_text=_("Collections and hands remember a card by its code. The first sale fixes code, race and tier."),
    )
    name_ru = models.CharField(_("Russian name"), max_length=MAX_NAME_LENGTH)
    name_en = models.CharField(
        _("English name"), max_length=MAX_NAME_LENGTH, blank=True, help_text=_("If empty, the Russian one is shown.")
    )
    race = models.CharField(_("race"), max_length=16, choices=Race)
    tier = models.CharField(_("tier"), max_length=16, choices=Tier)
    top = models.PositiveSmallIntegerField(pgettext_lazy("side of a card", "top"))
    right = models.PositiveSmallIntegerField(pgettext_lazy("side of a card", "right"))
    bottom = models.PositiveSmallIntegerField(pgettext_lazy("side of a card", "bottom"))
    left = models.PositiveSmallIntegerField(pgettext_lazy("side of a card", "left"))
    lore_ru = models.CharField(_("Russian lore"), max_length=MAX_LORE_LENGTH, blank=True)
    lore_en = models.CharField(_("English lore"), max_length=MAX_LORE_LENGTH, blank=True)
    art = models.CharField(_("picture"), max_length=64, blank=True, editable=False)
    set = models.ForeignKey(
        CardSet, models.CASCADE, default=BASE_SET, editable=False, related_name="+", verbose_name=_("card set")
    )
    position = models.PositiveIntegerField(editable=False)  # within the set
    # SQLite cannot fold Cyrillic itself.
    search_key = models.TextField(editable=False)

    class Meta:
        verbose_name = _("draft card")
        verbose_name_plural = _("draft cards")
        ordering = ["position"]

    def __str__(self) -> str:
        return self.card.name(get_language())

    @classmethod
    def of(cls, card: Card, position: int) -> Self:
        words = " ".join([card.code, card.name_ru, card.name_en, card.lore_ru, card.lore_en])
        fields = asdict(card)
        return cls(set_id=fields.pop("set"), **fields, position=position, search_key=fold(words))

    @property
    def card(self) -> Card:
        return Card(**{name: self.serializable_value(name) for name in FIELDS})


class DraftChange(models.Model):
    """Who changed which card of the draft, from what to what."""

    class Way(models.TextChoices):
        EDIT = "edit", _("By hand")
        IMPORT = "import", _("From a spreadsheet")
        UPLOAD = "upload", _("Picture upload")
        DISCARD = "discard", _("Draft discarded")
        ROLLBACK = "rollback", _("Rollback")
        BALANCE = "balance", _("From a balance report")

    code = models.CharField(_("code"), max_length=MAX_CODE_LENGTH, db_index=True)
    before = models.JSONField(null=True)  # the fields of a Card
    after = models.JSONField(null=True)
    way = models.CharField(_("method"), max_length=16, choices=Way)
    author = models.CharField(_("author"), max_length=150, blank=True)  # empty for the command line
    made_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("change to the draft")
        verbose_name_plural = _("changes to the draft")
        default_permissions = ("view",)

    def __str__(self) -> str:
        return self.code


def label_of(field: str) -> str:
    """A card's field as the admin names it in the active language."""
    return str(next(each.verbose_name for each in DraftCard._meta.fields if each.name == field))
