from typing import NamedTuple

from ..card import Card
from ..changes import Change
from ..invariants import Fault


class ImportPreview(NamedTuple):
    cards: list[Card]  # the whole draft as it would be
    changes: list[Change]
    faults: list[Fault]  # these do not stop an import, only a publish
    ignored: list[str]  # headings that name no field of a card
