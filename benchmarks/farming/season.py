"""Plays a season in memory, by the game's own rules of pairing, rating and a pair's daily limit.

No cards are played: a duel's result and length are drawn from the players' skill and habits.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from math import exp
from random import Random
from typing import NamedTuple
from uuid import UUID

from collection.core.batches import grouped
from matches.actions.settlement import outcome_for
from matches.ladder.pairing import pairs_among
from matches.ladder.pairs import RECENTLY
from matches.ladder.ratings import apply_result
from matches.models import Ending, Format, Match, Mode, Opponent, Season, SeasonRating, Seat, Status, Ticket
from matches.models.stakes import DUELS_PER_PAIR, RULES, counts_for_pair, is_walkover
from matches.models.terms import QUEUE_TURN_SECONDS

from .people import DAYS, TURNS_A_DAY, TURNS_AN_HOUR, Entry, Person

TURN = timedelta(hours=1) / TURNS_AN_HOUR
WAIT = timedelta(minutes=1)
FULL_DUEL = 18
DRAWS = 0.15
CONCEDING = 0.2  # how often a beaten player does not play to the end
MISTIMED = 0.2  # how often a colluder and a throwaway do not have the queue to themselves
BAD_PLAY = -3.5  # the skill of a throwaway that tries to lose, next to its owner's


class Result(NamedTuple):
    winner: Person | None
    ply: int = FULL_DUEL


class Simulation:
    def __init__(self, season: Season, release: int, ids: dict[Person, UUID], random: Random) -> None:
        self.season, self.release, self.ids, self.random = season, release, ids, random
        self.people = {player_id: person for person, player_id in ids.items()}
        self.ratings = {person: SeasonRating(season=season, player_id=ids[person], mode=Mode.BASIC) for person in ids}
        self.matches: list[Match] = []
        self.seats: list[Seat] = []
        self.credited: defaultdict[Person, set[Person]] = defaultdict(set)  # the opponents who count towards a prize
        self._counted: Counter[tuple[object, frozenset[Person]]] = Counter()
        self._met: defaultdict[Person, list[tuple[datetime, str]]] = defaultdict(list)

    def play(self, entries: list[Entry]) -> None:
        by_turn = grouped((entry.turn, entry) for entry in entries if entry.turn < DAYS * TURNS_A_DAY)
        for turn in sorted(by_turn):
            now = self.season.starts_at + turn * TURN
            for pair in self._pairs(by_turn[turn], now):
                self._duel(self.random.sample(pair, 2), now)

    def _pairs(self, entries: list[Entry], now: datetime) -> Iterator[list[Person]]:
        busy: set[Person] = set()
        waiting: list[Person] = []
        for _turn, person, throwaway in entries:
            entering = [person, throwaway] if throwaway else [person]
            if busy.isdisjoint(entering):
                busy.update(entering)
                if throwaway and self.random.random() > MISTIMED:
                    yield entering
                else:
                    waiting += entering
        if len(waiting) > 1:
            for pair in pairs_among([self._ticket(person, now) for person in waiting], now):
                yield [self.people[ticket.player_id] for ticket in pair]

    def _ticket(self, person: Person, now: datetime) -> Ticket:
        player_id, rating = self.ids[person], self.ratings[person].points
        recent = [opponent for met_at, opponent in self._met[person] if now - met_at <= RECENTLY]
        fields = {"rating": rating, "strength": 100, "recent_opponents": recent, "created_at": now - WAIT}
        return Ticket(match_id=player_id, player_id=player_id, mode=Mode.BASIC, seen_at=now, **fields)

    def _duel(self, pair: list[Person], now: datetime) -> None:
        today = (now.date(), frozenset(pair))
        over_limit = self._counted[today] >= DUELS_PER_PAIR
        winner, ply = self._result(*pair)
        match = Match(
            id=UUID(int=self.random.getrandbits(128)),
            opponent=Opponent.QUEUE,
            mode=Mode.BASIC,
            format=Format.DUEL,
            open_hands=False,
            turn_seconds=QUEUE_TURN_SECONDS,
            release_id=self.release,
            season_id=self.season.pk,
            rules=RULES,
            rated=not over_limit,
            over_pair_limit=over_limit,
            status=Status.FINISHED,
            first=0,
            ply=ply,
            winner=pair.index(winner) if winner else None,
            ending=Ending.BOARD if ply == FULL_DUEL else self.random.choice([Ending.RESIGNATION, Ending.TIMEOUT]),
            created_at=now,
            started_at=now,
            ended_at=now + TURN * ply / (FULL_DUEL + 1),
        )
        seats = [
            Seat(
                match_id=match.pk,
                number=number,
                player_id=self.ids[person],
                outcome=outcome_for(match, number),
                ended_at=match.ended_at,
            )
            for number, person in enumerate(pair)
        ]
        apply_result(match, seats, [self.ratings[person] for person in pair])
        self._counted[today] += counts_for_pair(match, seats)
        for person, opponent in (pair, pair[::-1]):
            self._met[person].append((now, str(self.ids[opponent])))
            if match.rated and not is_walkover(match):
                self.credited[person].add(opponent)
        self.matches.append(match)
        self.seats += seats

    def _result(self, one: Person, other: Person) -> Result:
        random = self.random
        for person, opponent in ((one, other), (other, one)):
            if person.plan and opponent in person.throwaways:
                if random.random() < person.plan.lost_on_purpose:
                    return Result(opponent)
                if random.random() < person.plan.resigning:
                    return Result(person, ply=random.randint(2, 4))
                return Result(self._winner(person, opponent, -BAD_PLAY))
        for person, opponent in ((one, other), (other, one)):
            if random.random() < person.leaving:
                return Result(opponent, ply=random.randint(0, 4))
        winner = self._winner(one, other, one.skill - other.skill)
        return Result(winner, random.randint(8, FULL_DUEL - 1) if winner and random.random() < CONCEDING else FULL_DUEL)

    def _winner(self, one: Person, other: Person, lead: float) -> Person | None:
        points = 1 / (1 + exp(-lead))
        draws = DRAWS * 4 * points * (1 - points)
        return self.random.choices([one, None, other], [points - draws / 2, draws, 1 - points - draws / 2])[0]
