"""How one list of cards differs from another."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import orjson
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .card import FIELDS, Card, Race, Tier
from .models import label_of


class Difference(NamedTuple):
    label: str
    before: str
    after: str


class Change(NamedTuple):
    before: Card | None
    after: Card | None

    @property
    def card(self) -> Card:
        card = self.after or self.before
        assert card
        return card

    @property
    def fields(self) -> list[str]:
        """The fields that differ. Empty for a card that was added or removed."""
        if not (self.before and self.after):
            return []
        return [field for field in FIELDS if getattr(self.before, field) != getattr(self.after, field)]

    @property
    def differences(self) -> list[Difference]:
        return [
            Difference(label_of(field), _in_words(self.before, field), _in_words(self.after, field))
            for field in self.fields
        ]

    @property
    def summary(self) -> str:
        if self.before and self.after:
            return "; ".join(f"{label}: {before} → {after}" for label, before, after in self.differences)
        card = self.card
        fate, values = _("new card") if self.after else _("card removed"), "/".join(map(str, card.values))
        return f"{fate}: {card.name(get_language())}, {_in_words(card, 'race')}, {_in_words(card, 'tier')}, {values}"


def _in_words(card: Card | None, field: str) -> str:
    value = getattr(card, field)
    match field:
        case "race":
            return str(Race(value).label)
        case "tier":
            return str(Tier(value).label)
        case "art":
            return _("upload %(digest)s") % {"digest": value[:6]} if value else _("standard")
    return str(value) or "—"


def compare(before: Sequence[Card], after: Sequence[Card]) -> list[Change]:
    """The changes, matching cards by code. A different order is not a change."""
    old, new = {card.code: card for card in before}, {card.code: card for card in after}
    return [Change(old.get(code), new.get(code)) for code in new | old if old.get(code) != new.get(code)]


def fingerprint(*lists: Sequence[Card]) -> str:
    """A digest that a page sends back, so that the server can tell whether the cards have changed since."""
    return hashlib.sha256(orjson.dumps(lists)).hexdigest()
