"""The catalog as players see it, kept in the process."""

import time
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import get_language

from collection.core.json import Json

from .card import Card, Tier
from .models import CatalogState, Release
from .serializers import show_card

# Players must get a new release within a second.
RECHECK_SECONDS = 0.5


class Catalog:
    """One release, indexed. Cards are in the release's order; lists of codes are sorted, as draws need."""

    def __init__(self, version: int, cards: Iterable[Card]) -> None:
        self.version = version
        self.cards = {card.code: card for card in cards}
        self.starters = self._codes(Tier.STARTER)
        self.boosters = self._codes(Tier.BOOSTER)
        self.divine = {self.cards[code].race: code for code in self._codes(Tier.DIVINE)}
        self.race_sizes = Counter(self.races(self.starters + self.boosters).values())
        self._shown: dict[str, dict[str, Json]] = {}

    def _codes(self, tier: Tier) -> tuple[str, ...]:
        return tuple(sorted(code for code, card in self.cards.items() if card.tier == tier))

    @property
    def shown(self) -> dict[str, Json]:
        """Each card by code as the API shows it in the active language. Shared: do not change it."""
        language = get_language() or "en"
        if language not in self._shown:
            self._shown[language] = {code: show_card(card, language) for code, card in self.cards.items()}
        return self._shown[language]

    def show(self, codes: Iterable[str]) -> list[Json]:
        shown = self.shown
        return [shown[code] for code in codes]

    def races(self, codes: Iterable[str]) -> dict[str, str]:
        return {code: self.cards[code].race for code in codes}


@lru_cache(maxsize=64)
def catalog_at(version: int) -> Catalog:
    return Catalog(version, (Card(**card) for card in Release.objects.get(version=version).cards))


class _LiveState(NamedTuple):
    version: int
    frozen: bool
    at: float


_last: _LiveState | None = None


def _live_state() -> _LiveState:
    global _last
    last, now = _last, time.monotonic()
    # Until the first sale the catalog can be replaced whole, and a draw from a stale copy would give cards that
    # do not exist. So the cached state is used only once the catalog is frozen.
    if last is None or not last.frozen or now - last.at > RECHECK_SECONDS:
        last = _last = _LiveState(*CatalogState.objects.values_list("live", "frozen").get(), now)
    return last


def live_catalog() -> Catalog:
    return catalog_at(_live_state().version)


def is_frozen() -> bool:
    return _live_state().frozen
