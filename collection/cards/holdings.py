"""What a player owns and may select, worked out from the cards received."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from collection.accounts.models import Player
from collection.catalog.card import Race
from collection.catalog.releases import Catalog, live_catalog
from collection.core.prepared import Param, PreparedQuery
from collection.core.rules import BOOSTER_SIZE

from .models import OwnedCard

RECEIVED_CARDS = PreparedQuery(lambda: OwnedCard.objects.filter(player=Param("player")).values_list("code"))


class Progress(NamedTuple):
    """Progress towards a race's divine card. The divine card itself is not counted."""

    owned: int
    total: int
    divine: bool


class Holdings(NamedTuple):
    catalog: Catalog
    received: frozenset[str]  # from boosters, and as gifts

    @property
    def pool(self) -> list[str]:
        """The booster cards still missing, sorted by code."""
        return [code for code in self.catalog.boosters if code not in self.received]

    @property
    def boosters_opened(self) -> int:
        return (len(self.catalog.boosters) - len(self.pool)) // BOOSTER_SIZE

    @property
    def owned(self) -> list[str]:
        owned = self.received.union(self.catalog.starters)
        return [code for code in self.catalog.cards if code in owned]

    @property
    def selectable(self) -> list[str]:
        everything = not self.pool
        return [code for code in self.catalog.cards if everything or code in self.received]

    @property
    def gifts_earned(self) -> list[str]:
        """The divine card of each race that has no card missing."""
        incomplete = set(self.catalog.races(self.pool).values())
        return [self.catalog.divine[race] for race in Race.values if race not in incomplete]

    @property
    def progress(self) -> dict[str, Progress]:
        total = self.catalog.race_sizes
        missing = Counter(self.catalog.races(self.pool).values())
        return {
            race: Progress(total[race] - missing[race], total[race], divine in self.received)
            for race, divine in self.catalog.divine.items()
        }

    def adding(self, codes: Iterable[str]) -> "Holdings":
        return self._replace(received=self.received.union(codes))


def holdings_of(player: Player) -> Holdings:
    received = frozenset(code for (code,) in RECEIVED_CARDS.all(player=player.pk))
    # The catalog is read second: if the player has any card, the catalog is frozen by now and contains it.
    return Holdings(live_catalog(), received)
