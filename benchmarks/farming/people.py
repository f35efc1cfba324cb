"""Who plays in a simulated season, and when they enter the queue. The habits are assumptions, not measurements."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import NamedTuple

DAYS = 30
TURNS_AN_HOUR = 12  # everyone in the queue is paired once in five minutes, which is about what a duel takes
TURNS_A_DAY = 24 * TURNS_AN_HOUR

HONEST = 200
QUIET_GROUPS = [2, 3, 4, 4, 5, 6]  # honest players who meet the same few at night
# Skill is the log-odds of beating an average player. The `hard` and `easy` bots are about 4.5 apart.
SKILL_SPREAD = 1.0


class Plan(NamedTuple):
    """How a colluder farms."""

    name: str
    resigning: float = 0  # how often a throwaway resigns after a card or two, and does not play a whole duel badly
    rotating: bool = False  # a few throwaways a day, in turn, and not any at random
    honest_sessions: int = 1
    lost_on_purpose: float = 0
    throwaway_sessions: int = 0  # of honest play by each throwaway, which gives it a rating to lose
    duels: tuple[int, int] = (50, 150)  # arranged in the season


PLANS = [
    Plan("resigning", resigning=1),
    Plan("bad games"),
    Plan("rotated", resigning=0.3, rotating=True),
    Plan("mixed with honest play", honest_sessions=15),
    Plan("rated throwaways", throwaway_sessions=3, rotating=True, honest_sessions=4),
    Plan("disguised", resigning=0.2, honest_sessions=8, lost_on_purpose=0.1, throwaway_sessions=2),
]
# These are beyond the goal. They measure what the flags miss.
CAREFUL_PLANS = [
    Plan("a few duels", honest_sessions=20, duels=(10, 20)),
    Plan("losing one in three", honest_sessions=10, lost_on_purpose=1 / 3, throwaway_sessions=3),
    Plan("busy throwaways", honest_sessions=15, throwaway_sessions=15, duels=(30, 60)),
]
# How many colluders share how many throwaways. A season has one of these.
RINGS = [
    [(1, 2), (1, 3), (1, 5), (3, 10)],
    [(1, 5), (1, 5), (2, 5), (2, 5)],
    [(3, 10), (3, 10)],
    [(6, 20)],
]


@dataclass(eq=False)
class Person:
    kind: str  # "honest", "quiet hours", "colluder" or "throwaway"
    skill: float
    leaving: float = 0.0  # how often they resign or time out within their first cards
    plan: Plan | None = None
    throwaways: list["Person"] = field(default_factory=list)


class Entry(NamedTuple):
    """A place in the queue. A colluder brings a throwaway, and hopes to be paired with it."""

    turn: int
    person: Person
    throwaway: Person | None = None


def make_season(random: Random, plans: list[Plan]) -> tuple[list[Person], list[Entry]]:
    people: list[Person] = []
    entries: list[Entry] = []
    for _ in range(HONEST - sum(QUIET_GROUPS)):
        people.append(person := _honest(random, "honest"))
        entries += _sessions(random, person, min(round(random.lognormvariate(1.9, 0.9)) + 1, 2 * DAYS))
    for size in QUIET_GROUPS:
        people += (group := [_honest(random, "quiet hours") for _ in range(size)])
        entries += _nights(random, group)
    remaining = cycle(random.sample(plans, len(plans)))
    for colluders, throwaways in random.choice(RINGS):
        ring = [Person("colluder", random.gauss(0.3, SKILL_SPREAD), plan=next(remaining)) for _ in range(colluders)]
        shared = [Person("throwaway", ring[number % colluders].skill) for number in range(throwaways)]
        people += ring + shared
        for number, colluder in enumerate(ring):
            assert colluder.plan
            colluder.throwaways = shared
            entries += _arranged(random, colluder, colluder.plan)
            entries += _sessions(random, colluder, colluder.plan.honest_sessions + 2 * (throwaways < 5))
            for own in shared[number::colluders]:
                entries += _sessions(random, own, colluder.plan.throwaway_sessions)
    return people, entries


def _honest(random: Random, kind: str) -> Person:
    leaving = random.uniform(0.2, 0.5) if random.random() < 0.1 else random.uniform(0, 0.05)
    return Person(kind, random.gauss(0, SKILL_SPREAD), leaving)


def _sessions(random: Random, person: Person, count: int) -> Iterator[Entry]:
    """Four duels or so at a sitting, near the player's usual hour."""
    hour = random.gauss(18, 3)
    for _ in range(count):
        start = random.randrange(DAYS) * TURNS_A_DAY + round(random.gauss(hour, 1.5) % 24 * TURNS_AN_HOUR)
        yield from (Entry(start + turn, person) for turn in range(1 + int(random.expovariate(1 / 4))))


def _nights(random: Random, group: list[Person]) -> Iterator[Entry]:
    hour = random.uniform(1, 7)
    for day in random.sample(range(DAYS), random.randint(6, 20)):
        start = day * TURNS_A_DAY + round(hour * TURNS_AN_HOUR)
        for person in group:
            if random.random() < 0.75:
                yield from (Entry(start + turn, person) for turn in range(random.randint(0, 1), random.randint(3, 7)))
    for person in group:
        yield from _sessions(random, person, random.randint(0, 4))


def _arranged(random: Random, colluder: Person, plan: Plan) -> Iterator[Entry]:
    """By day, while the queue is nearly empty. Those who do not count sometimes run into a pair's daily limit."""
    days = sorted(random.sample(range(DAYS), random.randint(8, DAYS)))
    a_day = max(round(random.randint(*plan.duels) / len(days)), 1)
    in_turn = cycle(random.sample(colluder.throwaways, len(colluder.throwaways)))
    for day in days:
        start = day * TURNS_A_DAY + random.randrange(12 * TURNS_AN_HOUR)
        for turn in range(a_day):
            if not plan.rotating:
                throwaway = random.choice(colluder.throwaways)
            elif turn % 3 == 0:
                throwaway = next(in_turn)
            yield Entry(start + turn, colluder, throwaway)
