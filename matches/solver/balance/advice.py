"""How a hand does against dealt hands, and which hand to bring."""

from collections.abc import Collection, Sequence
from itertools import combinations, islice

import numpy as np

from collection.core.rules import HAND_SIZE
from matches.engine import Side

from ..bots.lookahead import Floats
from ..messages import Advice, CatalogCard, StrongestHands, WeakSide, read_catalog
from ..search.roster import Numbers, Roster
from .budget import affordable, hands_within
from .duels import Duels, deal, play_duels
from .estimates import mean, share

JUDGING_DUELS = 3000
SCOUTING_DUELS = 4000
DUELS_PER_ROUND = 1500
LONGLIST = 24  # cards
SHORTLIST = 8
MAX_HANDS_LISTED = 2000  # under a budget, in looking for the longlist
FINALISTS = 54  # hands, under a budget: about as many as the shortlist makes
STRONGEST_HANDS = 5
THOROUGH = 4
WEAK_FROM = 0.5  # of the starter deck


class TooFewCardsError(ValueError):
    pass


def advise(catalog: Sequence[CatalogCard], hand: Sequence[str], seed: int) -> Advice:
    tester = HandTester(catalog, seed)
    numbers = tester.numbers(hand)
    if len(numbers) != HAND_SIZE or len(hand) != HAND_SIZE:
        raise ValueError(f"a hand is {HAND_SIZE} different cards of the catalog")
    return tester.judge(numbers)


def suggest_hand(
    catalog: Sequence[CatalogCard],
    selectable: Collection[str],
    seed: int,
    most_divine: int = HAND_SIZE,
    budget: int | None = None,
) -> Advice:
    """The best hand found. Its figures come from fresh duels, so that the choice does not bias them."""
    tester = HandTester(catalog, seed)
    (hand,) = tester.best_hands(selectable, most_divine, budget)
    return tester.judge(hand)


def strongest_hands(
    catalog: Sequence[CatalogCard], selectable: Collection[str], seed: int, most_divine: int, budget: int | None
) -> StrongestHands:
    """As `suggest_hand`, but the best few, from a longer search."""
    tester = HandTester(catalog, seed, effort=THOROUGH)
    hands = [tester.judge(hand) for hand in tester.best_hands(selectable, most_divine, budget, count=STRONGEST_HANDS)]
    return StrongestHands(hands=sorted(hands, key=lambda advice: -advice["sectors"]["mean"]))


class HandTester:
    """Duels against hands dealt from the starter deck. `effort` multiplies the duels that choices rest on.

    Choices go by sectors, since a strong hand wins nearly every duel and points then tell little.
    """

    def __init__(self, catalog: Sequence[CatalogCard], seed: int, effort: float = 1) -> None:
        self.roster = Roster(read_catalog(catalog))
        self._deck = self.roster.numbers(read_catalog(catalog, "starter"))
        self._divine = [card.code for card in read_catalog(catalog, "divine")]
        self._costs = np.array([sum(card.values) for card in self.roster.cards])
        self._random = np.random.default_rng(abs(seed))
        self._scouting_duels, self._duels_per_round = int(effort * SCOUTING_DUELS), int(effort * DUELS_PER_ROUND)

    def numbers(self, codes: Collection[str]) -> Numbers:
        return self.roster.numbers(card for card in self.roster.cards if card.code in codes)

    def best_hands(self, selectable: Collection[str], most_divine: int, budget: int | None, count: int = 1) -> Numbers:
        """Up to `count` hands, a row each. `budget` limits the sum of a hand's values."""
        # Divine cards differ only in race, so any of them will do.
        divine = [code for code in self._divine if code in selectable]
        cards = self.numbers(set(selectable) - set(divine[most_divine:]))
        if budget is not None:
            cards = cards[affordable(self._costs[cards], budget)]
        if len(cards) < HAND_SIZE:
            raise TooFewCardsError(f"a hand needs {HAND_SIZE} selectable cards, within the budget if there is one")

        if budget is None or np.sort(self._costs[cards])[-HAND_SIZE:].sum() <= budget:
            hands = np.array(list(combinations(self._shortlist(cards), HAND_SIZE)))
        else:
            hands = self._finalists(cards, budget)
        while len(hands) > count:
            hands = self._best_of(hands, max(len(hands) // 3, count))
        return hands

    def judge(self, hand: Numbers) -> Advice:
        duels = self.play(np.tile(hand, (JUDGING_DUELS, 1)))
        return Advice(
            cards=[self.roster.cards[number].code for number in sorted(hand)],
            weak_sides=self._weak_sides(hand),
            points=share(duels.points),
            sectors=mean(duels.sectors),
        )

    def _merits(self, cards: Numbers) -> Floats:
        """The mean sectors of the random hands that hold each card."""
        hands = deal(cards, self._scouting_duels, self._random)
        sectors = self.play(hands).sectors
        return np.array([sectors[(hands == card).any(axis=1)].mean() for card in cards])

    def _shortlist(self, cards: Numbers) -> Numbers:
        """The cards that do best in random hands, narrowed in two rounds."""
        for size in LONGLIST, SHORTLIST:
            if len(cards) > size:
                cards = cards[np.argsort(-self._merits(cards), kind="stable")[:size]]
        return cards

    def _finalists(self, cards: Numbers, budget: int) -> Numbers:
        """The hands within the budget whose cards do best in random hands."""
        if len(cards) > LONGLIST:
            kept: set[int] = set()
            for hand in islice(hands_within(budget, self._costs[cards], self._merits(cards)), MAX_HANDS_LISTED):
                kept.update(hand)
                if len(kept) >= LONGLIST:
                    break
            cards = cards[sorted(kept)]
        best = islice(hands_within(budget, self._costs[cards], self._merits(cards)), FINALISTS)
        return cards.take(list(best))

    def _best_of(self, hands: Numbers, count: int) -> Numbers:
        duels = self.play(hands.repeat(self._duels_per_round // len(hands), axis=0))
        merits = duels.sectors.reshape(len(hands), -1).sum(axis=1)
        return hands[np.argsort(-merits, kind="stable")[:count]]

    def play(self, hands: Numbers) -> Duels:
        dealt = deal(self._deck, len(hands), self._random)
        decks = self.roster.numbers(self.roster.cards), self._deck
        return play_duels(self.roster, (hands, dealt), decks, self._random, one_deck=False)

    def _weak_sides(self, hand: Numbers) -> list[WeakSide]:
        weak = []
        for number in sorted(hand):
            for side in Side:
                facing = (side + 2) % len(Side)
                beaten_by = float((self.roster.beats[self._deck, number] >> facing & 1).mean())
                if beaten_by >= WEAK_FROM:
                    code = self.roster.cards[number].code
                    weak.append(WeakSide(card=code, side=side.name.lower(), beaten_by=round(beaten_by, 4)))
        return sorted(weak, key=lambda side: -side["beaten_by"])
