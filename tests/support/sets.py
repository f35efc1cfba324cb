"""Expansions, made in one call."""

from itertools import cycle, product

from collection.catalog import releases
from collection.catalog.actions import publish_draft
from collection.catalog.card import Card, Race
from collection.catalog.draft import read_draft
from collection.catalog.editing import import_cards
from collection.catalog.models import CardSet
from collection.catalog.sets import add_set
from collection.catalog.shipped import shipped_cards

# Middling cards first, so that a small set is about as strong as the shipped ones.
_VALUES = sorted(product(range(1, 10), repeat=4), key=lambda values: abs(sum(values) - 21))


def expansion_cards(code="winter", size=10, races=None, avoiding=None):
    """Legal cards with the races in turn, and with values that no card in `avoiding`, or no shipped one, has."""
    used = {card.values for card in avoiding or shipped_cards()}
    free = (values for values in _VALUES if values not in used)
    return [
        Card(f"{code}_{number}", f"Карта {code} {number}", f"Card {code} {number}", race, "booster", *values, set=code)
        for number, race, values in zip(range(size), cycle(races or Race.values), free, strict=False)
    ]


def prepare_set(code="winter", size=10, price=50, races=None, **fields):
    """Add a set with a legal draft, and return its cards. `fields` are those of `CardSet`."""
    add_set(code, f"Набор {code}", f"Set {code}", price)
    CardSet.objects.filter(pk=code).update(**fields)
    draft = read_draft(code)
    cards = expansion_cards(code, size, races, avoiding=draft.others)
    import_cards(cards, draft.stamp, "", code)
    return cards


def release_set(code="winter", size=10, price=50, races=None, **fields):
    """The same, released. This process sees the release at once."""
    cards = prepare_set(code, size, price, races, **fields)
    publish_draft(releasing=code)
    releases._last = None
    return cards
