"""Flags for accounts that look like farming, worked out from finished duels of the queue. Nothing here writes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery

from collection.accounts.models import Player
from collection.core.batches import grouped
from matches.models import Opponent, Outcome, Seat

from .signs import MIN_WINS, Duel, Record, Sign, find_signs, one_sided_opponents

OPPONENTS_SHOWN = 20
DUELS_SHOWN = 5  # for each opponent


class OpponentRow(NamedTuple):
    player: Player
    duels: int
    wins: int  # of the flagged player
    left_early: int
    other_duels: int  # against everyone else
    other_losses: int
    latest: list[Duel]


@dataclass
class Flag:
    player_id: UUID
    seats: QuerySet[Seat]  # everyone's, in the period that was judged
    duels: list[Duel]
    signs: dict[Sign, list[Duel]]

    @property
    def wins(self) -> int:
        return sum(duel.won for duel in self.duels)

    @cached_property
    def suspect_wins(self) -> set[Duel]:
        return {win for wins in self.signs.values() for win in wins}

    @cached_property
    def opponents(self) -> list[OpponentRow]:
        """Those who gave the suspect wins, the most generous first."""
        given = grouped((duel.opponent_id, duel) for duel in self.duels if duel in self.suspect_wins)
        shown = sorted(given, key=lambda each: -len(given[each]))[:OPPONENTS_SHOWN]
        met = grouped((duel.opponent_id, duel) for duel in self.duels)
        players, records = Player.objects.in_bulk(shown), _records(self.seats, shown)
        rows = []
        for each in shown:
            duels, wins, record = len(met[each]), sum(duel.won for duel in met[each]), records[each]
            left_early = sum(duel.opponent_left_early for duel in met[each])
            others = record.duels - duels, record.losses - wins
            rows.append(OpponentRow(players[each], duels, wins, left_early, *others, given[each][:DUELS_SHOWN]))
        return rows


def flags_for(player_ids: Iterable[UUID], season: Any) -> dict[UUID, Flag]:
    """The flags that a season's duels raise, whatever staff have dismissed. A player with none is left out."""
    seats = _finished_duels().filter(ended_at__gte=season.starts_at, match__started_at__lt=season.ends_at)
    return {player_id: flag for player_id in player_ids if (flag := _judge(player_id, seats))}


def flag_between(player_id: UUID, since: datetime, until: datetime) -> Flag | None:
    """Finished duels never change, so the same period always gives the same evidence."""
    return _judge(player_id, _finished_duels().filter(ended_at__gt=since, ended_at__lte=until))


def _finished_duels() -> QuerySet[Seat]:
    return Seat.objects.filter(match__opponent=Opponent.QUEUE).exclude(outcome="")


def _judge(player_id: UUID, seats: QuerySet[Seat]) -> Flag | None:
    duels = _duels_of(player_id, seats)
    if sum(duel.won for duel in duels) < MIN_WINS:
        return None
    # Unrated wins over guests cost nothing, so they must not be a way to water the rated ones down.
    rated = [duel for duel in duels if duel.rated]
    records = _records(seats, one_sided_opponents(duels) | one_sided_opponents(rated))
    for judged in (duels, rated):
        if signs := find_signs(judged, records):
            return Flag(player_id, seats, judged, signs)
    return None


def _duels_of(player_id: UUID, seats: QuerySet[Seat]) -> list[Duel]:
    """Newest first."""
    opponent = Seat.objects.filter(match=OuterRef("match"), number=1 - OuterRef("number")).values("player")
    own = seats.filter(player=player_id).annotate(opponent=Subquery(opponent)).order_by("-ended_at")
    rows = own.values_list(
        "match", "ended_at", "match__rated", "outcome", "opponent", "number", "match__first", "match__ply"
    )
    # Turns alternate through a whole duel, so whoever opened it has made the odd move.
    return [Duel(*facts, opponent_moves=(ply + (first != number)) // 2) for *facts, number, first, ply in rows]


def _records(seats: QuerySet[Seat], player_ids: Iterable[UUID]) -> dict[UUID, Record]:
    counts = [Count("pk"), Count("pk", filter=Q(outcome=Outcome.WIN)), Count("pk", filter=Q(outcome=Outcome.LOSS))]
    rows = seats.filter(player__in=player_ids).values_list("player").annotate(**dict(zip("abc", counts, strict=True)))
    return {player_id: Record(*record) for player_id, *record in rows}
