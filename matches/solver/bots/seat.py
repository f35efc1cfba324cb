"""Converts a `View` into the engine's values, for a bot to choose a move from."""

from matches.engine import SECTORS, Card, Placed

from ..messages import View, read_cards
from ..search.roster import Roster, cards_on, sectors_of
from ..search.values import Move
from .guesses import guesses
from .lookahead import Floats, move_scores


class Seat:
    def __init__(self, view: View) -> None:
        self.number = view["seat"]
        self.lead = view["lead"]
        self.hand = read_cards(view["hand"])
        self.board = tuple(
            Placed(Card.from_json(placed["card"]), placed["owner"]) if placed else None for placed in view["board"]
        )
        self.guesses = guesses(view)
        suspects = [card for guess in self.guesses for card in (*guess.certain, *guess.candidates)]
        self.roster = Roster([*self.hand, *cards_on(self.board), *suspects])

    @property
    def moves(self) -> list[Move]:
        return [(card, sector) for card in self.hand for sector in SECTORS if self.board[sector] is None]

    def captures(self) -> Floats:
        """By slot and sector, the cards that a move captures."""
        return self._scores((), held=0)

    def net_captures(self) -> Floats:
        """The same, less what the best reply is expected to capture."""
        guess = max(self.guesses, key=lambda guess: guess.likelihood)
        if guess.certain:
            return self._scores(guess.certain, held=len(guess.certain))
        return self._scores(guess.candidates, held=guess.unknown)

    def _scores(self, candidates: tuple[Card, ...], held: int) -> Floats:
        roster = self.roster
        board, mine = roster.board(self.board), sectors_of(self.board, self.number)
        return move_scores(roster.beats, board, mine, roster.numbers(self.hand), roster.numbers(candidates), held)
