"""Ratings, by openskill's Plackett-Luce model."""

from openskill.models import PlackettLuce

from ..models import BaseRating, Match, Outcome, Rating, Seat
from ..models.stakes import is_rated, is_walkover
from ..state import MatchState
from .ranks import AnyRating, save_ratings

_MODEL = PlackettLuce()
_POINTS_PER_MU = 40


def points_for(rating: BaseRating) -> int:
    """The rating that players see. It is a cautious estimate, so that a few lucky duels cannot top the leaderboard."""
    return round(1000 + _POINTS_PER_MU * (rating.mu - 3 * rating.sigma))


def rate_match(state: MatchState) -> None:
    """Update the lifetime ratings, and note the change on the seats. The caller holds the players' locks."""
    for seat, (before, rating) in zip(state.seats, rate_in(state, Rating), strict=True):
        seat.rating_before, seat.rating_after = before, rating.points


def rate_in(state: MatchState, model: type[AnyRating], **table: object) -> list[tuple[int, AnyRating]]:
    """Rate a finished duel among the rows of `model` that match `table`. The caller holds the players' locks.

    Returns, by seat, the points before and the rating after. The winner of a walkover gets no row if they had none.
    """
    match = state.match
    rows = model._default_manager.filter(player__in=state.player_ids, mode=match.mode, **table)
    stored = {rating.player_id: rating for rating in rows}
    ratings = [stored.get(player) or model(player_id=player, mode=match.mode, **table) for player in state.player_ids]
    before = [rating.points for rating in ratings]
    changed = apply_result(match, state.seats, ratings)
    save_ratings(changed)
    return list(zip(before, ratings, strict=True))


def apply_result(match: Match, seats: list[Seat], ratings: list[AnyRating]) -> list[AnyRating]:
    """Change the seats' ratings in memory, and return those that changed."""
    changed = []
    for seat, rating, (mu, sigma) in zip(seats, ratings, skills_after(ratings, match.winner), strict=True):
        if is_rated(match, seat):
            rating.mu, rating.sigma = mu, sigma
            # Losing to a far stronger player costs less than half a point, and dodging one must not be free.
            if is_walkover(match) and points_for(rating) >= rating.points:
                rating.mu = 3 * sigma + (rating.points - 1 - 1000) / _POINTS_PER_MU
            rating.points = points_for(rating)
            rating.wins += seat.outcome == Outcome.WIN
            rating.draws += seat.outcome == Outcome.DRAW
            rating.losses += seat.outcome == Outcome.LOSS
            changed.append(rating)
    return changed


def skills_after(ratings: list[AnyRating], winner: int | None) -> list[tuple[float, float]]:
    """`mu` and `sigma` of both seats after a duel."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ranks = [float(winner not in (seat, None)) for seat in (0, 1)]
    return [(rated.mu, rated.sigma) for (rated,) in _MODEL.rate(teams, ranks=ranks)]
