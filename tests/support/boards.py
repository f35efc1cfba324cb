"""Boards drawn as the rule book draws them."""

from collection.catalog.shipped import shipped_cards
from matches.engine import Card, Placed

GREEN, RED = 0, 1

CARDS = {card.code: Card(card.code, card.race, card.values) for card in shipped_cards()}


def even(race, value):
    return Card(f"{race}-{value}", race, (value,) * 4)


def board(drawing, owner, **cards):
    """Words name shipped cards, or those given as keywords."""
    return tuple(None if word == "." else Placed((CARDS | cards)[word], owner) for word in drawing.split())


def owners(placed_cards):
    return ["." if placed is None else "GR"[placed.owner] for placed in placed_cards]


def drawn(drawing):
    return drawing.split()
