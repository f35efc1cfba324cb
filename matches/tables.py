"""A match together with its seats and its replayed games: what actions change and viewers are shown."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.catalog.releases import Catalog, catalog_at
from collection.draws.stream import Contribution

from .engine import Card, Hand, Series
from .live.events import Event, send
from .models import Match, Move, Seat


@dataclass
class Table:
    match: Match
    seats: list[Seat]  # by number; one while waiting
    series: Series | None = None  # once dealt

    @property
    def catalog(self) -> Catalog:
        return catalog_at(self.match.release_id)

    @property
    def player_ids(self) -> list[UUID]:
        return [seat.player_id for seat in self.seats if seat.player_id]

    @property
    def contributions(self) -> list[Contribution]:
        return [seat.secret.contribution for seat in self.seats if seat.secret]

    def seat_of(self, player: Player) -> int | None:
        return next((seat.number for seat in self.seats if seat.player_id == player.pk), None)

    def replay(self, moves: Iterable[tuple[str, int]]) -> Series:
        assert self.match.first is not None
        catalog = self.catalog
        deals = [(engine_hand(catalog, zero), engine_hand(catalog, one)) for zero, one in self.match.deals]
        return Series.replay(deals, self.match.first, moves)

    def save(self, *fields: str) -> None:
        """Store a change, as the next version. The caller holds the match's lock."""
        self.match.version += 1
        self.match.save(update_fields=["version", *fields])
        self.announce()

    def announce(self) -> None:
        send(Event([str(player_id) for player_id in self.player_ids], str(self.match.pk), self.match.version))


def engine_hand(catalog: Catalog, codes: Iterable[str]) -> Hand:
    return tuple(Card(code, catalog.cards[code].race, catalog.cards[code].values) for code in codes)


def lay_tables(matches: Sequence[Match]) -> list[Table]:
    """Load any number of matches in two queries."""
    seats: defaultdict[UUID, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("player", "secret").order_by("number"):
        seats[seat.match_id].append(seat)
    moves: defaultdict[UUID, list[tuple[str, int]]] = defaultdict(list)
    made = Move.objects.filter(match__in=matches).order_by("ply")
    for match_id, card, sector in made.values_list("match", "card", "sector"):
        moves[match_id].append((card, sector))

    # A reader holds no lock, so the seats and moves may be newer than the match's row. Cutting them
    # back to the row keeps every table true to its version.
    tables = []
    for match in matches:
        table = Table(match, seats[match.pk][: 2 if match.deals else 1])
        if match.deals:
            table.series = table.replay(moves[match.pk][: match.ply])
        tables.append(table)
    return tables


def lock_tables(*match_ids: UUID) -> list[Table]:
    """Locked in the order of their ids, and returned in the order given."""
    locked = Match.objects.select_for_update(no_key=True).filter(pk__in=match_ids).order_by("pk")
    return lay_tables(sorted(locked, key=lambda match: match_ids.index(match.pk)))


def find_table(player: Player, match_id: UUID, *, lock: bool = False) -> tuple[Table, int]:
    """One of the player's matches, and the player's seat in it."""
    matches = Match.objects.select_for_update(no_key=True, of=["self"]) if lock else Match.objects.all()
    for table in lay_tables(list(matches.filter(pk=match_id, seats__player=player))):
        if (seat := table.seat_of(player)) is not None:
            return table, seat
    raise NotFound(_("You have no such match."))
