import csv
from importlib.resources import files
from typing import Any

from .card import SIDES, Card


def shipped_cards() -> list[Card]:
    with (files(__package__) / "shipped_cards.csv").open(encoding="utf-8") as sheet:
        rows: list[dict[str, Any]] = [
            {**row, **{side: int(row[side]) for side in SIDES}} for row in csv.DictReader(sheet)
        ]
    return [Card(**row) for row in rows]
