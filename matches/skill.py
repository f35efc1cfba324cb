"""Ratings, by openskill's Plackett-Luce model."""

from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float

    @property
    def points(self) -> int:
        """What players see: a level that they are almost surely above, so that luck in a few duels tops no table."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma)


def rate(skills: list[Skill], winner: int | None) -> list[Skill]:
    """Both seats' skills after a duel."""
    teams = [[_MODEL.rating(mu, sigma)] for mu, sigma in skills]
    ranks = [float(winner not in (seat, None)) for seat in (0, 1)]
    return [Skill(rated.mu, rated.sigma) for (rated,) in _MODEL.rate(teams, ranks=ranks)]
