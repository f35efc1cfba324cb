"""What a player owns and may select, worked out for each set from the cards received of that set alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from collection.accounts.models import Player
from collection.catalog.card import BASE_SET, Race
from collection.catalog.lookups import released_set
from collection.catalog.releases import Catalog, SetIndex, live_catalog
from collection.catalog.sets import ALL_SETS
from collection.core.prepared import Param, PreparedQuery
from collection.core.rules import BOOSTER_SIZE

from .models import OwnedCard

_RECEIVED_CARDS = PreparedQuery(
    lambda: OwnedCard.objects.filter(player=Param("player"), set=Param("set")).values_list("code")
)


class Progress(NamedTuple):
    """Progress in one race. The race's divine card is not counted."""

    owned: int
    total: int
    divine: bool


class Holdings(NamedTuple):
    """A player's cards of one set."""

    catalog: Catalog
    received: frozenset[str]  # from boosters, and as gifts
    set_code: str = BASE_SET

    @property
    def card_set(self) -> SetIndex:
        return self.catalog.sets[self.set_code]

    @property
    def pool(self) -> list[str]:
        """The booster cards still missing, sorted by code."""
        return [code for code in self.card_set.boosters if code not in self.received]

    @property
    def is_complete(self) -> bool:
        return self.received.issuperset(self.card_set.boosters)

    @property
    def boosters_opened(self) -> int:
        return (len(self.card_set.boosters) - len(self.pool)) // BOOSTER_SIZE

    @property
    def owned(self) -> list[str]:
        owned = self.received.union(self.catalog.starters)
        return [code for code in self.card_set.cards if code in owned]

    @property
    def selectable(self) -> list[str]:
        everything = self.is_complete
        return [code for code in self.card_set.cards if everything or code in self.received]

    @property
    def gifts_earned(self) -> list[str]:
        """The divine card of each race that has no card missing. An expansion has none."""
        if self.set_code != BASE_SET:
            return []
        incomplete = set(self.catalog.races(self.pool).values())
        return [self.catalog.divine[race] for race in Race.values if race not in incomplete]

    @property
    def progress(self) -> dict[str, Progress]:
        total = self.card_set.race_sizes
        missing = Counter(self.catalog.races(self.pool).values())
        return {
            race: Progress(total[race] - missing[race], total[race], divine in self.received)
            for race, divine in self.catalog.divine.items()
        }

    def adding(self, codes: Iterable[str]) -> "Holdings":
        return self._replace(received=self.received.union(codes))


def holdings_of(player: Player, set_code: str = BASE_SET) -> Holdings:
    """Raises NotFound unless the set is released."""
    if set_code != BASE_SET:
        released_set(live_catalog(set_code), set_code)  # so that a made-up code never reaches the database
    received = frozenset(code for (code,) in _RECEIVED_CARDS.all(player=player.pk, set=set_code))
    # The catalog is read second: if the player has any card, the set is frozen by now and contains it.
    return Holdings(live_catalog(set_code), received, set_code)


def all_holdings(player: Player) -> list[Holdings]:
    """One for each released set, the base set first."""
    received = list(OwnedCard.objects.filter(player=player).values_list("set", "code"))
    return split_by_set(live_catalog(ALL_SETS), received)


def holdings_in(player: Player, set_code: str) -> list[Holdings]:
    """For a request's `set`, which may be `all`."""
    return all_holdings(player) if set_code == ALL_SETS else [holdings_of(player, set_code)]


def split_by_set(catalog: Catalog, received: Iterable[tuple[str, str]]) -> list[Holdings]:
    """`received` has the set and the code of each card."""
    codes = defaultdict(list)
    for set_code, code in received:
        codes[set_code].append(code)
    return [Holdings(catalog, frozenset(codes[set_code]), set_code) for set_code in catalog.sets]


def selectable_in(sets: Iterable[Holdings]) -> list[str]:
    return [code for holdings in sets for code in holdings.selectable]


def completed_sets(player: Player) -> list[str]:
    """The codes of the expansions whose badges the player has."""
    return [each.set_code for each in all_holdings(player) if each.set_code != BASE_SET and each.is_complete]
