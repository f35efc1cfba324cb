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

MIN_WINS = 8  # no sign rests on fewer wins
MIN_WINS_FROM_FEEDERS = 24  # more, because a strong honest player beats some weak ones every time
FEW = 3  # how many opponents count as a few
MIN_CARDS_PLAYED = 3  # a loser who played fewer has left early
ONE_SIDED = 0.85  # the share of a pair's duels that one of them wins


class Sign(models.TextChoices):
    FEW_OPPONENTS = "few_opponents", _("most wins from a few opponents")
    LEAVERS = "leavers", _("most wins from opponents who hardly move")
    FEEDERS = "feeders", _("many wins from opponents who seem to lose on purpose")


class Duel(NamedTuple):
    """A finished duel, from the side of the player who is being judged."""

    match_id: UUID
    ended_at: datetime
    mode: str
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
    losses: int


def one_sided_opponents(duels: Sequence[Duel]) -> Counter[UUID]:
    """The opponents whom the player has beaten more than once and nearly every time, with the wins over each."""
    played = Counter(duel.opponent_id for duel in duels)
    won = Counter(duel.opponent_id for duel in duels if duel.won)
    return Counter({each: wins for each, wins in won.items() if wins > 1 and wins >= ONE_SIDED * played[each]})


def find_signs(duels: Sequence[Duel], records: Mapping[UUID, Record]) -> dict[Sign, list[Duel]]:
    """Each sign that these duels show, with the wins that it rests on. `records` has the one-sided opponents."""
    wins, one_sided = [duel for duel in duels if duel.won], one_sided_opponents(duels)
    regulars = [each for each, won in one_sided.most_common() if _loses_mostly_to_the_player(won, records[each])]
    feeders = {each for each, won in one_sided.items() if _plays_to_lose(won, records[each])}
    from_few = [win for win in wins if win.opponent_id in regulars[:FEW]]
    from_leavers = [win for win in wins if win.opponent_left_early]
    from_feeders = [win for win in wins if win.opponent_id in feeders]

    signs = {}
    if len(from_few) >= MIN_WINS and len(from_few) > len(wins) / 2:
        signs[Sign.FEW_OPPONENTS] = from_few
    if len(from_leavers) >= MIN_WINS and 3 * len(from_leavers) >= 2 * len(wins):
        signs[Sign.LEAVERS] = from_leavers
    if len(from_feeders) >= MIN_WINS_FROM_FEEDERS and 3 * len(from_feeders) >= len(wins):
        signs[Sign.FEEDERS] = from_feeders
    return signs


def _loses_mostly_to_the_player(won: int, opponent: Record) -> bool:
    """Friends at a quiet hour also meet again and again, but they lose to others too."""
    return won >= 3 and won >= opponent.losses / 2


def _plays_to_lose(won: int, opponent: Record) -> bool:
    """An account that farmers share gives each of them only a part of its losses."""
    favours_the_player = won >= 3 and won >= opponent.losses / 10
    loses_to_everyone = opponent.duels >= 10 and opponent.losses >= 0.75 * opponent.duels
    return favours_the_player or loses_to_everyone
