from typing import NamedTuple

from django.utils.translation import get_language

from ..card import Card
from ..changes import Change, Tally
from ..invariants import Fault


class ImportPreview(NamedTuple):
    cards: list[Card]  # the whole draft as it would be
    changes: list[Change]
    faults: list[Fault]  # these do not stop an import, only a publish
    ignored: list[str]  # headings that name no field of a card
    notes: list[str]  # what the file left open, and how it was read
    has_codes: bool

    @property
    def tally(self) -> Tally:
        return Tally.of(self.changes)

    @property
    def to_mend(self) -> list[str]:
        return [fault.describe(self.name) for fault in self.faults]

    def name(self, card: Card) -> str:
        """The card as the file's author knows it."""
        return card.code if self.has_codes else card.name(get_language())
