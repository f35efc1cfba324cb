"""A match with its seats and its replayed games. Actions change this, and visibility.py shows it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from collection.accounts.models import Player
from collection.catalog.releases import Catalog, catalog_at
from collection.core.prepared import Param, PreparedQuery, fetch_together, update
from collection.core.rules import HAND_SIZE
from collection.draws.stream import Contribution
from collection.events.sending import Event, Topic, publish_on_commit

from .engine import Card, Hand, Series
from .models import Match, Move, Seat, Status
from .models.formats import sum_of


@dataclass
class MatchState:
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
    def has_banned_player(self) -> bool:
        return any(seat.player and seat.player.banned_at for seat in self.seats)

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

    def save_and_publish(self, *fields: str) -> None:
        """Store these fields as the match's next version, and tell its players. The caller holds the match's lock."""
        self.match.version += 1
        update(self.match, "version", *fields)
        self.publish_change()

    def publish_change(self) -> None:
        players = [str(player_id) for player_id in self.player_ids]
        publish_on_commit(Event(players, Topic.MATCH, str(self.match.pk), self.match.version))

    def publish_challenge(self) -> None:
        """If the match is a challenge, tell the challenged player, who has no seat yet, that it is open or closed."""
        match = self.match
        if match.challenged_id and not match.muted:
            version = challenge_version(match.status)
            publish_on_commit(Event([str(match.challenged_id)], Topic.CHALLENGE, str(match.pk), version))


def challenge_version(status: str) -> int:
    return 1 if status == Status.WAITING else 2


def engine_hand(catalog: Catalog, codes: Iterable[str]) -> Hand:
    return tuple(Card(code, catalog.cards[code].race, catalog.cards[code].values) for code in codes)


def hand_strength(catalog: Catalog, chosen: list[str] | None) -> int:
    """The sum of a hand's values; for a dealt hand, the sum to expect."""
    codes = chosen or catalog.starters
    return round(HAND_SIZE * sum_of(catalog.cards[code] for code in codes) / len(codes))


def is_weak(catalog: Catalog, chosen: list[str] | None) -> bool:
    """Whether a hand is dealt, or no stronger than a dealt one."""
    return hand_strength(catalog, chosen) <= hand_strength(catalog, None)


def _seats(**of: object) -> QuerySet[Seat]:
    return Seat.objects.filter(**of).select_related("player", "secret").order_by("number")


def _moves(**of: object) -> QuerySet[Move, tuple[UUID, str, int]]:
    return Move.objects.filter(**of).order_by("ply").values_list("match", "card", "sector")


def _own_match() -> QuerySet[Match]:
    return Match.objects.filter(pk=Param("match"), seats__player=Param("player"))


_SEATS = PreparedQuery(lambda: _seats(match=Param("match")))
_MOVES = PreparedQuery(lambda: _moves(match=Param("match")))
_OWN_MATCH = PreparedQuery(_own_match)
_OWN_MATCH_LOCKED = PreparedQuery(lambda: _own_match().select_for_update(no_key=True, of=["self"]))


def load_matches(matches: Sequence[Match]) -> list[MatchState]:
    """Load any number of matches in two queries, and one more each for rematches and for challenges."""
    prefetch_related_objects([match for match in matches if match.rematch_id], "rematch")
    prefetch_related_objects([match for match in matches if match.challenged_id and not match.deals], "challenged")
    seats: defaultdict[UUID, list[Seat]] = defaultdict(list)
    for seat in _seats(match__in=matches):
        seats[seat.match_id].append(seat)
    moves: defaultdict[UUID, list[tuple[UUID, str, int]]] = defaultdict(list)
    for move in _moves(match__in=matches):
        moves[move[0]].append(move)
    return [_build_state(match, seats[match.pk], moves[match.pk]) for match in matches]


def _build_state(match: Match, seats: list[Seat], moves: list[tuple[UUID, str, int]]) -> MatchState:
    # Without a lock, the seats and moves may be newer than the match's row. The newer ones are dropped,
    # so that the state agrees with its version.
    state = MatchState(match, seats[: 2 if match.deals else 1])
    if match.deals:
        state.series = state.replay((card, sector) for _match, card, sector in moves[: match.ply])
    return state


def lock_matches(*match_ids: UUID) -> list[MatchState]:
    """Locked in the order of their ids, and returned in the order given."""
    locked = Match.objects.select_for_update(no_key=True).filter(pk__in=match_ids).order_by("pk")
    return load_matches(sorted(locked, key=lambda match: match_ids.index(match.pk)))


def find_match(player: Player, match_id: UUID, *, lock: bool = False) -> tuple[MatchState, int]:
    """One of the player's matches, and the player's seat in it."""
    own_match = _OWN_MATCH_LOCKED if lock else _OWN_MATCH
    found, seats, moves = fetch_together(own_match, _SEATS, _MOVES, match=match_id, player=player.pk)
    if found:
        state = _build_state(found[0], seats, moves)
        if (seat := state.seat_of(player)) is not None:
            return state, seat
    raise NotFound(_("You have no such match."))
