"""Ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from ..models import Outcome, Rating
from ..state import MatchState

_MODEL = PlackettLuce()


def points_for(rating: Rating) -> int:
    """The rating that players see. It is a cautious estimate, so that a few lucky duels cannot top the leaderboard."""
    return round(1000 + 40 * (rating.mu - 3 * rating.sigma))


def rate_match(state: MatchState) -> None:
    """Update both players' ratings, and note the change on their seats. The caller holds the players' locks."""
    ratings = [Rating.objects.get_or_create(player=seat.player, mode=state.match.mode)[0] for seat in state.seats]
    rate(ratings, state.match.winner)
    for seat, rating in zip(state.seats, ratings, strict=True):
        seat.rating_before, seat.rating_after = rating.points, points_for(rating)
        rating.points = seat.rating_after
        rating.wins += seat.outcome == Outcome.WIN
        rating.draws += seat.outcome == Outcome.DRAW
        rating.losses += seat.outcome == Outcome.LOSS
        rating.save()


def rate(ratings: list[Rating], winner: int | None) -> None:
    """Set `mu` and `sigma` of both seats' ratings to what they are after a duel."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [float(winner not in (seat, None)) for seat in (0, 1)]
    for rating, (rated,) in zip(ratings, _MODEL.rate(teams, ranks=ranks), strict=True):
        rating.mu, rating.sigma = rated.mu, rated.sigma
