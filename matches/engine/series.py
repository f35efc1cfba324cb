from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from .game import Game, Hands, Play


class Series(NamedTuple):
    """The games of a match: one, or the two of a duel. The seats take turns to move first."""

    deals: tuple[Hands, ...]  # for every game, begun or not
    first: int
    games: tuple[Game, ...]  # those begun

    @classmethod
    def replay(cls, deals: Sequence[Hands], first: int, moves: Iterable[tuple[str, int]] = ()) -> Self:
        series = cls(tuple(deals), first, (Game(deals[0], first),))
        for code, sector in moves:
            series = series.play(code, sector)
        return series

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def is_over(self) -> bool:
        return self.game.is_over

    @property
    def plays(self) -> list[Play]:
        return [play for game in self.games for play in game.plays]

    @property
    def score(self) -> tuple[int, int]:
        scores = [game.score for game in self.games]
        return sum(score[0] for score in scores), sum(score[1] for score in scores)

    @property
    def leader(self) -> int | None:
        """The seat with more sectors; once the series is over, its winner."""
        zero, one = self.score
        return None if zero == one else int(one > zero)

    def first_in(self, game_number: int) -> int:
        return (self.first + game_number) % 2

    def play(self, code: str, sector: int) -> Self:
        games = (*self.games[:-1], self.game.play(self.game.held(code), sector))
        begun = len(games)
        if games[-1].is_over and begun < len(self.deals):
            games += (Game(self.deals[begun], self.first_in(begun)),)
        return self._replace(games=games)
