"""The signs of farming in a player's duels. Reads nothing and changes nothing.

`python -m benchmarks.farming` measures these thresholds on simulated seasons.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import models
from django.utils.translation import gettext_lazy as _

from matches.models import Outcome

MIN_WINS = 8  # that a sign must rest on
FEW = 3
MIN_CARDS_PLAYED = 3
ONE_SIDED = 0.85
MIN_ONE_SIDED_WINS = 2


class Sign(models.TextChoices):
    FEW_OPPONENTS = "few_opponents", _("most wins from a few opponents")
    LEAVERS = "leavers", _("most wins from opponents who hardly move")
    FEEDERS = "feeders", _("many wins from accounts that play to lose")


class Duel(NamedTuple):
    """A finished duel, from the side of the player who is being judged."""

    match_id: UUID
    ended_at: datetime
    rated: bool
    outcome: str
    opponent_id: UUID
    opponent_moves: int

    @property
    def won(self) -> bool:
        return self.outcome == Outcome.WIN

    @property
    def opponent_left_early(self) -> bool:
        return self.won and self.opponent_moves < MIN_CARDS_PLAYED


class Record(NamedTuple):
    """An opponent's duels against everyone, in the same period."""

    duels: int
    wins: int
    losses: int


def one_sided_opponents(duels: Sequence[Duel]) -> Counter[UUID]:
    """The opponents whom the player beats nearly every time, with the number of wins over each."""
    played = Counter(duel.opponent_id for duel in duels)
    won = Counter(duel.opponent_id for duel in duels if duel.won)
    return Counter({each: n for each, n in won.items() if n >= max(MIN_ONE_SIDED_WINS, ONE_SIDED * played[each])})


def find_signs(duels: Sequence[Duel], records: Mapping[UUID, Record]) -> dict[Sign, list[Duel]]:
    """Each sign that these duels show, with the wins that it rests on. `records` has the one-sided opponents."""
    wins, one_sided = [duel for duel in duels if duel.won], one_sided_opponents(duels)
    few = dict(one_sided.most_common(FEW))
    feeders = {each for each, n in one_sided.items() if each in records and 4 * n >= records[each].losses}
    suspect = {
        Sign.FEW_OPPONENTS: [win for win in wins if win.opponent_id in few],
        Sign.LEAVERS: [win for win in wins if win.opponent_left_early],
        Sign.FEEDERS: [win for win in wins if win.opponent_id in feeders],
    }
    return {sign: found for sign, found in suspect.items() if len(found) >= MIN_WINS and 2 * len(found) > len(wins)}
