"""Flags for accounts that look like farming, worked out from finished duels of the queue. Nothing here writes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, UUIDField

from collection.accounts.models import Player
from collection.core.batches import grouped
from matches.models import Mode, Opponent, Outcome, Season, Seat

from .signs import MIN_WINS, Duel, Record, Sign, find_signs, one_sided_opponents

OPPONENTS_SHOWN = 20
DUELS_SHOWN = 5  # for each opponent

# Turns alternate through a whole duel, so whoever opened it has made the odd move.
_OPPONENT_MOVES = (F("match__ply") + (F("match__first") + F("number")) % 2) / 2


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

    @property
    def opponents_not_shown(self) -> int:
        return max(len({win.opponent_id for win in self.suspect_wins}) - OPPONENTS_SHOWN, 0)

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


def flags_for(player_ids: Iterable[UUID], season: Season) -> dict[UUID, Flag]:
    """The flags that a season's duels raise, whatever staff have dismissed. A player with none is left out."""
    # The condition on the time changes no result, but lets the database use an index.
    seats = _finished_duels().filter(match__season=season, ended_at__gte=season.starts_at)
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
    # Each mode's rated duels are also judged alone, so that other play cannot hide the farming of one rating.
    selections = [duels, *([duel for duel in duels if duel.rated and duel.mode == mode] for mode in Mode)]
    records = _records(seats, {each for judged in selections for each in one_sided_opponents(judged)})
    for judged in selections:
        if signs := find_signs(judged, records):
            return Flag(player_id, seats, judged, signs)
    return None


def _duels_of(player_id: UUID, seats: QuerySet[Seat]) -> list[Duel]:
    """Newest first."""
    opponent = Seat.objects.filter(match=OuterRef("match"), number=1 - OuterRef("number")).values("player")
    own = (
        seats.filter(player=player_id)
        .annotate(opponent=Subquery(opponent, output_field=UUIDField()))
        .order_by("-ended_at")
    )
    rows = own.annotate(opponent_moves=_OPPONENT_MOVES).values_list(
        "match", "ended_at", "match__mode", "match__rated", "outcome", "opponent", "opponent_moves"
    )
    return [Duel._make(row) for row in rows]


def _records(seats: QuerySet[Seat], player_ids: Iterable[UUID]) -> dict[UUID, Record]:
    rows = seats.filter(player__in=player_ids).values_list("player")
    counted = rows.annotate(duels=Count("pk"), losses=Count("pk", filter=Q(outcome=Outcome.LOSS)))
    return {player_id: Record(duels, losses) for player_id, duels, losses in counted}
