"""The catalog as players see it, kept in the process."""

import time
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, Subquery
from django.utils.translation import get_language

from collection.core.json import Json
from collection.core.rules import BOOSTER_SIZE

from .card import BASE_SET, Card, Tier, by_set
from .models import CardSet, CatalogState, Release
from .serializers import show_card

# Players must get a new release within a second.
RECHECK_SECONDS = 0.5


class SetIndex:
    """One set of a release. Cards are in the release's order; lists of codes are sorted, as draws need."""

    def __init__(self, code: str, cards: Iterable[Card]) -> None:
        self.code = code
        self.cards = {card.code: card for card in cards}
        self.boosters = self.codes_of(Tier.BOOSTER)
        self.booster_count = len(self.boosters) // BOOSTER_SIZE
        self.race_sizes = Counter(card.race for card in self.cards.values() if card.tier != Tier.DIVINE)

    def codes_of(self, tier: Tier) -> tuple[str, ...]:
        return tuple(sorted(code for code, card in self.cards.items() if card.tier == tier))


class Catalog:
    """One release, indexed. `cards` has those of every set. Only the base set has `starters` and `divine` cards."""

    def __init__(self, version: int, cards: Iterable[Card]) -> None:
        self.version = version
        self.cards = {card.code: card for card in cards}
        self.sets = {code: SetIndex(code, members) for code, members in by_set(self.cards.values()).items()}
        self.base = self.sets[BASE_SET]
        self.starters = self.base.codes_of(Tier.STARTER)
        self.divine = {self.cards[code].race: code for code in self.base.codes_of(Tier.DIVINE)}
        self._shown: dict[str, dict[str, Json]] = {}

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
    frozen: frozenset[str]  # the codes of sets
    at: float


_last: _LiveState | None = None


def _read_state() -> _LiveState:
    now = time.monotonic()
    # One statement, so that the release is never older than the sale that froze a set.
    sets = CardSet.objects.filter(Q(pk=BASE_SET) | Q(frozen=True)).order_by()
    rows = list(sets.values_list(Subquery(CatalogState.objects.values("live")), "code", "frozen"))
    return _LiveState(rows[0][0], frozenset(code for _live, code, frozen in rows if frozen), now)


def _remember(state: _LiveState) -> _LiveState:
    global _last
    _last = state
    return state


def _cached_state(set_code: str) -> _LiveState | None:
    last = _last
    # Until its first sale a set can be replaced whole, and a draw from a stale copy would give cards that do not
    # exist. So the cached state is used only for a set that is frozen.
    if last is None or set_code not in last.frozen or time.monotonic() - last.at > RECHECK_SECONDS:
        return None
    return last


def _live_state(set_code: str) -> _LiveState:
    return _cached_state(set_code) or _remember(_read_state())


def live_catalog(set_code: str = BASE_SET) -> Catalog:
    """The live release. It may be half a second old, but never so old that this set's codes or races differ.

    For `all` it is always read afresh, since a set may have been released just now.
    """
    return catalog_at(_live_state(set_code).version)


def catalog_holding(codes: Iterable[str]) -> Catalog:
    """The live release with a player's cards in it, though their set was released only a moment ago."""
    catalog = live_catalog()
    return catalog if all(code in catalog.cards for code in codes) else catalog_at(_remember(_read_state()).version)


def frozen_catalog(set_code: str) -> Catalog | None:
    """The live release, if this set is frozen."""
    if (state := _cached_state(set_code)) is None:
        state = _read_state()
        # An earlier sale or gift in this very transaction may have frozen a set, and may yet be rolled back.
        transaction.on_commit(partial(_remember, state))
    return catalog_at(state.version) if set_code in state.frozen else None


def is_frozen(set_code: str = BASE_SET) -> bool:
    return set_code in _live_state(set_code).frozen
