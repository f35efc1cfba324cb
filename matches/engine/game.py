from typing import NamedTuple

from .board import EMPTY_BOARD, SECTORS, Board, Clash, place, score
from .cards import Card
from .errors import CardNotInHandError

Hand = tuple[Card, ...]
Hands = tuple[Hand, Hand]


class Play(NamedTuple):
    seat: int
    card: Card
    sector: int
    clashes: tuple[Clash, ...]


class Game(NamedTuple):
    """One board from empty to full. A move returns the next game."""

    hands: Hands  # the cards not yet played
    turn: int
    board: Board = EMPTY_BOARD
    plays: tuple[Play, ...] = ()

    @property
    def is_over(self) -> bool:
        return None not in self.board

    @property
    def score(self) -> tuple[int, int]:
        return score(self.board)

    def legal_moves(self) -> list[tuple[Card, int]]:
        free = [sector for sector in SECTORS if self.board[sector] is None]
        return [(card, sector) for card in self.hands[self.turn] for sector in free]

    def held(self, code: str) -> Card:
        """The mover's unplayed card with this code."""
        for card in self.hands[self.turn]:
            if card.code == code:
                return card
        raise CardNotInHandError(f"{code} is not in the hand of seat {self.turn}")

    def play(self, card: Card, sector: int) -> "Game":
        seat = self.turn
        hand = self.hands[seat]
        if card not in hand:
            raise CardNotInHandError(f"{card.code} is not in the hand of seat {seat}")
        board, clashes = place(self.board, card, sector, seat)
        at = hand.index(card)
        rest = hand[:at] + hand[at + 1 :]
        hands = (rest, self.hands[1]) if seat == 0 else (self.hands[0], rest)
        return Game(hands, 1 - seat, board, (*self.plays, Play(seat, card, sector, clashes)))
