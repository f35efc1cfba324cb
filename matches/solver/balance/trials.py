"""The duels that measure a tier of the base set, or an expansion."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from collection.core.rules import HAND_SIZE
from matches.engine import HOSTILE, SECTORS, Card, Game

from ..bots.lookahead import Floats
from ..messages import Estimate, Figures, TierBalance
from ..search.roster import Numbers, Roster
from ..search.values import move_values
from .duels import Duels, deal, play_duels
from .estimates import mean, share, slope
from .verdict import Style

PAIRINGS = tuple(combinations(HOSTILE, 2))
DUELS_PER_SOLVED_DEAL = 300
BATCHES = 6  # progress is reported after each
MIN_CARD_DUELS = 100


class Deck(NamedTuple):
    """The cards to judge. A tier's play each other, and an expansion's play among the `base` set's boosters."""

    cards: tuple[Card, ...]
    base: tuple[Card, ...] = ()

    def rivals(self, card: Card) -> tuple[Card, ...]:
        return self.base or tuple(other for other in self.cards if other.code != card.code)

    def with_card(self, card: Card) -> "Deck":
        return self._replace(cards=tuple(card if other.code == card.code else other for other in self.cards))


def card_effect(card: Card, rivals: Sequence[Card], style: Style, duels: int, seed: Sequence[int]) -> Estimate:
    """From duels in which one hand always holds the card. Two versions of a card get the same deals from one seed."""
    roster, random = Roster([card, *rivals]), np.random.default_rng(seed)
    deck = roster.numbers(roster.cards)
    deals = deal(deck[1:], max(duels, MIN_CARD_DUELS), random, 2 * HAND_SIZE - 1)
    hands = np.insert(deals[:, : HAND_SIZE - 1], 0, deck[0], axis=1), deals[:, HAND_SIZE - 1 :]
    return mean(_play(roster, hands, deck, style, random).points - 0.5)


def against_base(deck: Deck, duels: int, seed: Sequence[int]) -> Estimate:
    """The points that hands dealt from an expansion take from hands dealt from the base set's boosters."""
    roster, random = Roster([*deck.cards, *deck.base]), np.random.default_rng(seed)
    decks = roster.numbers(deck.cards), roster.numbers(deck.base)
    hands = deal(decks[0], duels, random), deal(decks[1], duels, random)
    return share(play_duels(roster, hands, decks, random, one_deck=False).points)


def _play(
    roster: Roster, hands: tuple[Numbers, Numbers], deck: Numbers, style: Style, random: np.random.Generator
) -> Duels:
    # The normal bot plays greedily if it expects no card in reply.
    expected = deck if style == "careful" else deck[:0]
    return play_duels(roster, hands, (expected, expected), random, one_deck=True)


class Trial:
    """One deck, measured with one seed. `step` is called `steps` times by `measure`, and fewer by `figures`."""

    def __init__(self, deck: Deck, seed: int, duels: int, step: Callable[[], None]) -> None:
        pool = sorted(deck.cards + deck.base)
        self._deck, self._seed, self._duels, self._step = deck, abs(seed), duels, step
        self._roster = Roster(pool)
        self._pool = self._roster.numbers(pool)
        self._races = {race: self._roster.numbers(c for c in pool if c.race == race) for race in HOSTILE}
        self._random = np.random.default_rng(self._seed)
        # An expansion's cards have duels of their own, so its large and slow pool needs fewer.
        self._pool_duels = duels // 2 if deck.base else duels

    @staticmethod
    def steps(deck: Deck, *, figures_only: bool = False) -> int:
        cards = len(deck.cards) if deck.base else 2 * BATCHES
        return len(PAIRINGS) + cards + (0 if figures_only else BATCHES + (BATCHES if deck.base else 0))

    def figures(self, *, races: bool = True) -> Figures:
        """Only what a verdict needs. The cards' figures are those that `measure` gives."""
        dealt = None if self._deck.base else self._dealt_duels("careful")
        return self._figures(dealt, self._round_robin() if races else {})

    def measure(self) -> TierBalance:
        deals, dealt = self._dealt_duels("careful")
        first_mover = np.concatenate([dealt.moving_first, len(SECTORS) - dealt.moving_second])
        perfect = self._perfect_play(deals[: max(self._pool_duels // DUELS_PER_SOLVED_DEAL, BATCHES)])
        points = self._round_robin()
        return TierBalance(
            **self._figures(None if self._deck.base else (deals, dealt), points),
            # The two games of a duel share their hands, so the duel is the independent observation.
            first_mover_wins=share((first_mover > len(SECTORS) / 2).reshape(2, -1).mean(axis=0)),
            first_mover_sectors=mean(first_mover.reshape(2, -1).mean(axis=0)),
            perfect_first_mover_wins=share(np.array(perfect) > len(SECTORS) / 2),
            race_effects=_effects(self._races, deals, dealt),
            pairings={race: {rival: share(met[rival]) for rival in met} for race, met in points.items()},
        )

    def _figures(self, dealt: tuple[Numbers, Duels] | None, points: dict[str, dict[str, Floats]]) -> Figures:
        races = {race: share(np.concatenate([*met.values()])) for race, met in points.items()}
        if dealt is None:
            return self._expansion_figures(races)
        cards = {card.code: self._roster.numbers([card]) for card in self._deck.cards}
        greedy = _effects(cards, *self._dealt_duels("greedy"))
        return Figures(card_effects=_effects(cards, *dealt), greedy_effects=greedy, round_robin=races)

    def _expansion_figures(self, races: dict[str, Estimate]) -> Figures:
        """Each card is measured among base cards alone, so that a set of strong cards does not pass as average."""
        cards, base = self._deck
        figures = Figures(card_effects={}, greedy_effects={}, round_robin=races)
        for number, card in enumerate(cards):
            duels, seed = self._duels // max(len(cards) // 4, 10), (self._seed, number + 1)
            figures["card_effects"][card.code] = card_effect(card, base, "careful", duels, seed)
            figures["greedy_effects"][card.code] = card_effect(card, base, "greedy", 2 * duels, seed)
            self._step()
        if cards:
            figures["against_base"] = against_base(self._deck, self._duels // 4, (self._seed, len(cards) + 1))
        return figures

    def _dealt_duels(self, style: Style) -> tuple[Numbers, Duels]:
        # Greedy play has a generator of its own, so its deals do not depend on what was played before it.
        random = self._random if style == "careful" else np.random.default_rng([self._seed, 1])
        deals, played = [], []
        for _ in range(BATCHES):
            batch = deal(self._pool, self._pool_duels // BATCHES, random, 2 * HAND_SIZE).reshape(-1, 2, HAND_SIZE)
            deals.append(batch)
            played.append(_play(self._roster, (batch[:, 0], batch[:, 1]), self._pool, style, random))
            self._step()
        return np.concatenate(deals), Duels(*np.concatenate(played, axis=1))

    def _perfect_play(self, deals: Numbers) -> list[int]:
        sectors = []
        for batch in np.array_split(deals, BATCHES):
            for hands in batch:
                first, second = (tuple(self._roster.cards[number] for number in hand) for hand in hands)
                sectors.append(max(move_values(Game((first, second), turn=0)).values()))
            self._step()
        return sectors

    def _round_robin(self) -> dict[str, dict[str, Floats]]:
        points: dict[str, dict[str, Floats]] = defaultdict(dict)
        for race, rival in PAIRINGS:
            decks = self._races[race], self._races[rival]
            if all(len(deck) >= HAND_SIZE for deck in decks):
                mine, theirs = (deal(deck, self._pool_duels // len(PAIRINGS), self._random) for deck in decks)
                points[race][rival] = _play(self._roster, (mine, theirs), self._pool, "careful", self._random).points
                points[rival][race] = 1 - points[race][rival]
            self._step()
        return points


def _effects(groups: dict[str, Numbers], deals: Numbers, duels: Duels) -> dict[str, Estimate]:
    """For each group of cards, the points gained by holding one more of them than the opponent."""
    effects = {}
    edge = duels.points - 0.5
    for name, cards in groups.items():
        held = np.isin(deals, cards).sum(axis=2)
        surplus = held[:, 0] - held[:, 1]
        # A race with none of the tier's cards, or all of them, has nothing to be compared with.
        if surplus.any():
            effects[name] = slope(surplus, edge)
    return effects
