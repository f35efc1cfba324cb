"""Values that bring a report's culprits into the fair range, confirmed on deals that did not choose them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from ..messages import DEFAULT_DUELS, BalanceReport, CatalogCard, Expansion, Figures, Suggestion, read_catalog
from .report import balance_report, decks_of
from .trials import MIN_CARD_DUELS, Deck, Trial, against_base
from .tuning import Values, tune_card, tune_set
from .verdict import FAIR_SET, judge

MAX_ROUNDS = 3
MEASURING_SHARE = 0.6  # of the progress bar
ROUND_SHARE = 0.75  # of what is left of a tier's part, since nobody knows whether another round will follow

Progress = Callable[[float], object]


def report_with_suggestion(
    draft: Sequence[CatalogCard],
    live: Sequence[CatalogCard],
    seed: int,
    duels: int = DEFAULT_DUELS,
    *,
    expansion: Expansion | None = None,
    taken: Iterable[Sequence[int]] = (),
    progress: Progress = lambda share: None,
) -> BalanceReport:
    """`taken` has the values of the cards in other sets. `progress` gets the share done, and may raise to stop."""
    report = balance_report(
        draft, live, seed, duels, lambda done, total: progress(MEASURING_SHARE * done / total), expansion=expansion
    )
    added = expansion["draft"] if expansion else None
    in_use = [*taken, *(card.values for card in read_catalog([*draft, *(added or ())]))]
    search = Search(in_use, seed, duels)
    on_progress = _part_of(progress, MEASURING_SHARE, 1 - MEASURING_SHARE)
    if suggestion := search.suggest(decks_of(draft, added), report["draft"]["tiers"], on_progress):
        report["suggestion"] = suggestion
    progress(1)
    return report


def _part_of(progress: Progress, start: float, size: float) -> Progress:
    return lambda share: progress(start + size * share)


class Search:
    def __init__(self, taken: Iterable[Sequence[int]], seed: int, duels: int) -> None:
        # A changed card's old values stay taken, so any of the changes is legal without the others.
        self._taken: set[Values] = {tuple(values) for values in taken}
        self._seeds = np.random.default_rng([abs(seed), 0, 1])
        self._duels = duels

    def suggest(
        self, decks: Mapping[str, Deck], measured: Mapping[str, Figures], progress: Progress = lambda share: None
    ) -> Suggestion | None:
        unfair = [tier for tier in decks if not judge({tier: measured[tier]}).is_fair]
        suggestion = Suggestion(values={}, tiers={})
        for number, tier in enumerate(unfair):
            on_progress = _part_of(progress, number / len(unfair), 1 / len(unfair))
            mended, suggestion["tiers"][tier] = self._mend(decks[tier], measured[tier], on_progress)
            changed = [card for card in mended.cards if card not in decks[tier].cards]
            suggestion["values"] |= {card.code: list(card.values) for card in changed}
        return suggestion if suggestion["values"] else None

    def _mend(self, deck: Deck, figures: Figures, progress: Progress) -> tuple[Deck, Figures]:
        """Tune the culprits, and measure the whole deck afresh. A change moves other cards too, so this may repeat."""
        original, left = deck.cards, 1.0
        for _ in range(MAX_ROUNDS):
            verdict = judge({"": figures})
            cards = {card.code: card for card in deck.cards}
            # A card that is changed anyway gets no benefit of the doubt.
            codes = verdict.culprits + [code for code in verdict.doubtful if cards[code] not in original]
            if not (codes or verdict.set_excess):
                break
            deck, figures = self._round(deck, codes, _part_of(progress, 1 - left, left * ROUND_SHARE))
            left *= 1 - ROUND_SHARE
        return deck, figures

    def _round(self, deck: Deck, codes: list[str], progress: Progress) -> tuple[Deck, Figures]:
        done, total = count(1), len(codes) + Trial.steps(deck, figures_only=True)

        def step() -> None:
            progress(next(done) / total)

        # With many culprits each gets fewer duels, so that the report's time stays bounded.
        duels = self._duels // max(len(codes), 20)
        for code in codes:
            card = next(card for card in deck.cards if card.code == code)
            tuned = tune_card(deck, card, self._taken, duels, (self._fresh_seed(),))
            self._taken.add(tuned.values)
            deck = deck.with_card(tuned)
            step()
        if deck.base:
            deck = self._level_with_base(deck)
        return deck, Trial(deck, self._fresh_seed(), self._duels, step).figures()

    def _level_with_base(self, deck: Deck) -> Deck:
        duels, seed = max(self._duels // 10, MIN_CARD_DUELS), (self._fresh_seed(),)
        if excess := FAIR_SET.excess(against_base(deck, duels, seed)["mean"]):
            deck = tune_set(deck, -1 if excess > 0 else 1, self._taken, duels, seed)
            self._taken.update(card.values for card in deck.cards)
        return deck

    def _fresh_seed(self) -> int:
        """Above any seed that a report can be ordered with."""
        return int(self._seeds.integers(2**32, 2**63))
