"""What a hidden hand may hold, judged by the cards that it has shown."""

from collections.abc import Collection
from math import comb
from random import Random
from typing import NamedTuple

from collection.core.rules import HAND_SIZE
from matches.engine import Card, Hand

from ..messages import View, read_cards


class Guess(NamedTuple):
    """A hypothesis about the opponent's unplayed cards: all of `certain`, and `unknown` more out of `candidates`."""

    likelihood: float
    certain: Hand
    candidates: tuple[Card, ...]
    unknown: int


def guesses(view: View) -> list[Guess]:
    """The two hypotheses, a dealt hand and a chosen one, less any that the cards already played rule out."""
    if view["opponent_hand"] is not None:
        return [Guess(1, read_cards(view["opponent_hand"]), (), 0)]
    shown, before = read_cards(view["shown"]), read_cards(view["shown_before"])
    deck, catalog = read_cards(view["dealt_from"]), read_cards(view["chosen_from"])

    # In a duel a dealt hand is dealt afresh, while a chosen one comes back for the second game.
    dealt = Guess(
        likelihood=_chance_to_hold(shown, deck) * (_chance_to_hold(before, deck) if catalog else 1),
        certain=(),
        candidates=tuple(card for card in deck if card not in shown),
        unknown=HAND_SIZE - len(shown),
    )
    known = {*shown, *before}
    chosen = Guess(
        likelihood=_chance_to_hold(known, catalog),
        certain=tuple(card for card in before if card not in shown),
        candidates=tuple(card for card in catalog if card not in known),
        unknown=HAND_SIZE - len(known),
    )
    if possible := [guess for guess in (dealt, chosen) if guess.likelihood]:
        return possible
    raise ValueError("no dealt or chosen hand holds the cards that the opponent has shown")


def sample_hand(guesses: list[Guess], random: Random) -> Hand:
    (guess,) = random.choices(guesses, [guess.likelihood for guess in guesses])
    return (*guess.certain, *sorted(random.sample(guess.candidates, guess.unknown)))


def _chance_to_hold(cards: Collection[Card], deck: Collection[Card]) -> float:
    """The chance that five cards taken from `deck` at random include all of `cards`."""
    if not deck or not set(cards) <= set(deck):
        return 0
    return comb(HAND_SIZE, len(cards)) / comb(len(deck), len(cards))
