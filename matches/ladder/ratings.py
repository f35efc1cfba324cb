"""Ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from ..models import Outcome, Rating
from ..state import MatchState

_MODEL = PlackettLuce()


def points_for(mu: float, sigma: float) -> int:
    """The rating that players see. It is a cautious estimate, so that a few lucky duels cannot top the leaderboard."""
    return round(1000 + 40 * (mu - 3 * sigma))


def rate_match(state: MatchState) -> None:
    """Update both players' ratings, and note the change on their seats. The caller holds the players' locks."""
    ratings = [Rating.objects.get_or_create(player=seat.player, mode=state.match.mode)[0] for seat in state.seats]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [float(seat.outcome == Outcome.LOSS) for seat in state.seats]
    for seat, rating, (rated,) in zip(state.seats, ratings, _MODEL.rate(teams, ranks=ranks), strict=True):
        seat.rating_before, seat.rating_after = rating.points, points_for(rated.mu, rated.sigma)
        rating.mu, rating.sigma, rating.points = rated.mu, rated.sigma, seat.rating_after
        rating.wins += seat.outcome == Outcome.WIN
        rating.draws += seat.outcome == Outcome.DRAW
        rating.losses += seat.outcome == Outcome.LOSS
        rating.save()
