"""How one list of cards differs from another."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple, Self

import orjson
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .card import FIELDS, TEXTS, Card, Race, Tier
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
    def new_texts(self) -> list[tuple[str, str]]:
        """A new card's lore and other name, with their labels. The card's face does not show them."""
        if self.before:
            return []
        texts = {label_of(field): getattr(self.card, field) for field in TEXTS}
        return [(label, text) for label, text in texts.items() if text not in ("", self.card.name(get_language()))]

    @property
    def summary(self) -> str:
        if self.before and self.after:
            return "; ".join(f"{label}: {before} → {after}" for label, before, after in self.differences)
        card = self.card
        fate, values = _("new card") if self.after else _("card removed"), "/".join(map(str, card.values))
        face = f"{fate}: {card.name(get_language())}, {_in_words(card, 'race')}, {_in_words(card, 'tier')}, {values}"
        return "; ".join([face, *(f"{label}: {text}" for label, text in self.new_texts)])


class Tally(NamedTuple):
    """Changes by kind. Their sum would mislead, since a card that takes another's place is two changes."""

    added: list[Change]
    changed: list[Change]
    removed: list[Change]

    @classmethod
    def of(cls, changes: Sequence[Change]) -> Self:
        return cls(
            added=[change for change in changes if not change.before],
            changed=[change for change in changes if change.before and change.after],
            removed=[change for change in changes if not change.after],
        )

    @property
    def sections(self) -> list[tuple[str, list[Change]]]:
        """Changed cards come first, since they are the easiest to overlook."""
        titled = {_("Changed cards"): self.changed, _("Added cards"): self.added, _("Removed cards"): self.removed}
        return [(title, changes) for title, changes in titled.items() if changes]

    def __str__(self) -> str:
        counts = {kind: len(changes) for kind, changes in self._asdict().items()}
        return _("Cards added: %(added)d, changed: %(changed)d, removed: %(removed)d") % counts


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
