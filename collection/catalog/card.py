"""A card as a release holds it."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

LOWEST_VALUE = 1
HIGHEST_ORDINARY_VALUE = 9
DIVINE_VALUE = 10
LONGEST_CODE = 40

SIDES = ("top", "right", "bottom", "left")


class Race(models.TextChoices):
    HUMANS = "humans", _("Humans")
    UNDEAD = "undead", _("Undead")
    ELVES = "elves", _("Elves")
    MECHANICS = "mechanics", _("Mechanics")


class Tier(models.TextChoices):
    STARTER = "starter", _("Starter")
    BOOSTER = "booster", _("Booster")
    DIVINE = "divine", _("Divine")


@dataclass(frozen=True, slots=True)
class Card:
    """Releases store these fields by name, so a new one needs a default."""

    code: str
    name_ru: str
    name_en: str
    race: str
    tier: str
    top: int
    right: int
    bottom: int
    left: int
    lore_ru: str = ""
    lore_en: str = ""

    @property
    def values(self) -> tuple[int, int, int, int]:
        return self.top, self.right, self.bottom, self.left
