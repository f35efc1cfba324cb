from collections.abc import Iterable
from dataclasses import dataclass, fields

from django.db import models
from django.utils.translation import gettext_lazy as _

BASE_SET = "base"

MAX_CODE_LENGTH = 40
MAX_NAME_LENGTH = 60
MAX_LORE_LENGTH = 500

SIDES = ("top", "right", "bottom", "left")
NAMES = ("name_ru", "name_en")
TEXTS = (*NAMES, "lore_ru", "lore_en")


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
    art: str = ""  # the digest of an uploaded picture
    set: str = BASE_SET

    @property
    def values(self) -> tuple[int, int, int, int]:
        return self.top, self.right, self.bottom, self.left

    def name(self, language: str | None) -> str:
        return self.name_ru if language == "ru" else self.name_en or self.name_ru

    def lore(self, language: str) -> str:
        return self.lore_ru if language == "ru" else self.lore_en or self.lore_ru


FIELDS = tuple(field.name for field in fields(Card))


def by_set(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """The cards of each set, in their order. The base set comes first, and is there even with no cards."""
    sets: dict[str, list[Card]] = {BASE_SET: []}
    for card in cards:
        sets.setdefault(card.set, []).append(card)
    return sets
