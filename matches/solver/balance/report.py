"""The numbers of the balance report."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations, count

import numpy as np

from collection.core.rules import HAND_SIZE
from matches.engine import HOSTILE, SECTORS, Card, Game

from ..bots.lookahead import Floats
from ..messages import (
    DEFAULT_DUELS,
    MAX_DUELS,
    MIN_DUELS,
    Balance,
    BalanceReport,
    CatalogCard,
    Estimate,
    TierBalance,
    read_catalog,
)
from ..search.roster import Numbers, Roster
from ..search.values import move_values
from .dominance import dominated_cards
from .duels import Duels, deal, play_duels
from .estimates import mean, share, slope

TIERS = ("starter", "booster")  # divine cards are all alike
PAIRINGS = tuple(combinations(HOSTILE, 2))

DUELS_PER_SOLVED_DEAL = 300
BATCHES = 6  # of dealt duels, and of solved deals
STEPS_PER_TIER = 2 * BATCHES + len(PAIRINGS)

Progress = Callable[[int, int], object]


def balance_report(
    draft: Sequence[CatalogCard],
    live: Sequence[CatalogCard],
    seed: int,
    duels: int = DEFAULT_DUELS,
    progress: Progress = lambda done, total: None,
) -> BalanceReport:
    """Measure both catalogs on the same deals, so that what differs is the cards' doing.

    Each tier plays `duels` between dealt hands and as many in the round robin. `progress` gets the
    steps done and their total, and may raise to stop the report.
    """
    if not MIN_DUELS <= duels <= MAX_DUELS:
        raise ValueError(f"a report takes from {MIN_DUELS} to {MAX_DUELS:,} duels")
    decks = dict.fromkeys(read_catalog(catalog, tier) for catalog in (draft, live) for tier in TIERS)
    if any(len(deck) < 2 * HAND_SIZE for deck in decks):
        raise ValueError("a tier has too few cards to deal two hands")
    done = count(1)

    def step() -> None:
        progress(next(done), STEPS_PER_TIER * len(decks))

    measured = {deck: _Trial(deck, seed, step).measure(duels) for deck in decks}

    def balance(catalog: Sequence[CatalogCard]) -> Balance:
        tiers = {tier: measured[read_catalog(catalog, tier)] for tier in TIERS}
        return Balance(tiers=tiers, dominated=dominated_cards(catalog))

    return BalanceReport(seed=seed, duels=duels, draft=balance(draft), live=balance(live))


class _Trial:
    """The cards of one tier, played against each other."""

    def __init__(self, cards: Sequence[Card], seed: int, step: Callable[[], None]) -> None:
        self._roster = Roster(cards)
        self._deck = self._roster.numbers(cards)
        self._races = {race: self._roster.numbers(c for c in cards if c.race == race) for race in HOSTILE}
        self._random = np.random.default_rng(abs(seed))
        self._step = step

    def measure(self, duels: int) -> TierBalance:
        deals, dealt = self._dealt_duels(duels)
        first_mover = np.concatenate([dealt.moving_first, len(SECTORS) - dealt.moving_second])
        perfect = self._perfect_play(deals[: max(duels // DUELS_PER_SOLVED_DEAL, BATCHES)])
        points = self._round_robin(duels // len(PAIRINGS))
        cards = {card.code: self._roster.numbers([card]) for card in self._roster.cards}
        return TierBalance(
            # The two games of a duel share their hands, so the duel is the independent observation.
            first_mover_wins=share((first_mover > len(SECTORS) / 2).reshape(2, -1).mean(axis=0)),
            first_mover_sectors=mean(first_mover.reshape(2, -1).mean(axis=0)),
            perfect_first_mover_wins=share(np.array(perfect) > len(SECTORS) / 2),
            race_effects=_effects(self._races, deals, dealt),
            card_effects=_effects(cards, deals, dealt),
            round_robin={race: share(np.concatenate([*met.values()])) for race, met in points.items()},
            pairings={race: {rival: share(met[rival]) for rival in met} for race, met in points.items()},
        )

    def _play(self, hands: Numbers, others: Numbers) -> Duels:
        decks = self._deck, self._deck
        return play_duels(self._roster, (hands, others), decks, self._random, one_deck=True)

    def _dealt_duels(self, duels: int) -> tuple[Numbers, Duels]:
        deals, played = [], []
        for _ in range(BATCHES):
            batch = deal(self._deck, duels // BATCHES, self._random, 2 * HAND_SIZE).reshape(-1, 2, HAND_SIZE)
            deals.append(batch)
            played.append(self._play(batch[:, 0], batch[:, 1]))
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

    def _round_robin(self, duels: int) -> dict[str, dict[str, Floats]]:
        points: dict[str, dict[str, Floats]] = defaultdict(dict)
        for race, rival in PAIRINGS:
            decks = self._races[race], self._races[rival]
            if all(len(deck) >= HAND_SIZE for deck in decks):
                points[race][rival] = self._play(*(deal(deck, duels, self._random) for deck in decks)).points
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
