"""How a hand does against dealt hands, and which hand to bring."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from collection.core.rules import HAND_SIZE
from matches.engine import Side

from ..messages import Advice, CatalogCard, WeakSide, read_catalog
from ..search.roster import Numbers, Roster
from .duels import Duels, deal, play_duels
from .estimates import mean, share

JUDGING_DUELS = 3000
SCOUTING_DUELS = 4000
DUELS_PER_ROUND = 1500
SHORTLIST = 8
WEAK_FROM = 0.5  # of the starter deck


class TooFewCardsError(ValueError):
    pass


def advise(catalog: Sequence[CatalogCard], hand: Sequence[str], seed: int) -> Advice:
    tester = _HandTester(catalog, seed)
    numbers = tester.numbers(hand)
    if len(numbers) != HAND_SIZE or len(hand) != HAND_SIZE:
        raise ValueError(f"a hand is {HAND_SIZE} different cards of the catalog")
    return tester.judge(numbers)


def suggest_hand(
    catalog: Sequence[CatalogCard], selectable: Collection[str], seed: int, most_divine: int = HAND_SIZE
) -> Advice:
    """The best hand found. Its figures come from fresh duels, so that the choice does not bias them."""
    tester = _HandTester(catalog, seed)
    # Divine cards differ only in race, so any of them will do.
    divine = [card.code for card in read_catalog(catalog, "divine") if card.code in selectable]
    cards = tester.numbers(set(selectable) - set(divine[most_divine:]))
    if len(cards) < HAND_SIZE:
        raise TooFewCardsError(f"a hand needs {HAND_SIZE} selectable cards")

    hands = np.array(list(combinations(tester.shortlist(cards), HAND_SIZE)))
    while len(hands) > 1:
        hands = tester.best_third(hands)
    return tester.judge(hands[0])


class _HandTester:
    """Duels against hands dealt from the starter deck.

    Choices go by sectors, since a strong hand wins nearly every duel and points then tell little.
    """

    def __init__(self, catalog: Sequence[CatalogCard], seed: int) -> None:
        self._roster = Roster(read_catalog(catalog))
        self._deck = self._roster.numbers(read_catalog(catalog, "starter"))
        self._random = np.random.default_rng(abs(seed))

    def numbers(self, codes: Collection[str]) -> Numbers:
        return self._roster.numbers(card for card in self._roster.cards if card.code in codes)

    def judge(self, hand: Numbers) -> Advice:
        duels = self._play(np.tile(hand, (JUDGING_DUELS, 1)))
        return Advice(
            cards=[self._roster.cards[number].code for number in sorted(hand)],
            weak_sides=self._weak_sides(hand),
            points=share(duels.points),
            sectors=mean(duels.sectors),
        )

    def shortlist(self, cards: Numbers) -> Numbers:
        """The cards that do best in random hands, narrowed in two rounds."""
        for size in 3 * SHORTLIST, SHORTLIST:
            if len(cards) > size:
                hands = deal(cards, SCOUTING_DUELS, self._random)
                sectors = self._play(hands).sectors
                merits = np.array([sectors[(hands == card).any(axis=1)].mean() for card in cards])
                cards = cards[np.argsort(-merits, kind="stable")[:size]]
        return cards

    def best_third(self, hands: Numbers) -> Numbers:
        duels = self._play(hands.repeat(DUELS_PER_ROUND // len(hands), axis=0))
        merits = duels.sectors.reshape(len(hands), -1).sum(axis=1)
        return hands[np.argsort(-merits, kind="stable")[: max(len(hands) // 3, 1)]]

    def _play(self, hands: Numbers) -> Duels:
        dealt = deal(self._deck, len(hands), self._random)
        decks = self._roster.numbers(self._roster.cards), self._deck
        return play_duels(self._roster, (hands, dealt), decks, self._random, one_deck=False)

    def _weak_sides(self, hand: Numbers) -> list[WeakSide]:
        weak = []
        for number in sorted(hand):
            for side in Side:
                facing = (side + 2) % len(Side)
                beaten_by = float((self._roster.beats[self._deck, number] >> facing & 1).mean())
                if beaten_by >= WEAK_FROM:
                    code = self._roster.cards[number].code
                    weak.append(WeakSide(card=code, side=side.name.lower(), beaten_by=round(beaten_by, 4)))
        return sorted(weak, key=lambda side: -side["beaten_by"])
