"""The numbers of the balance report."""

from collections.abc import Callable, Sequence
from itertools import count

from collection.core.rules import HAND_SIZE

from ..messages import (
    DEFAULT_DUELS,
    MAX_DUELS,
    MIN_DUELS,
    Balance,
    BalanceReport,
    CatalogCard,
    Expansion,
    read_catalog,
)
from .dominance import dominated_cards
from .trials import Deck, Trial

TIERS = ("starter", "booster")  # divine cards are all alike

Progress = Callable[[int, int], object]


def decks_of(base: Sequence[CatalogCard], expansion: Sequence[CatalogCard] | None) -> dict[str, Deck]:
    """By tier, the cards that a report judges: the expansion's if there is one, and otherwise the base set's."""
    if expansion is None:
        return {tier: Deck(read_catalog(base, tier)) for tier in TIERS}
    return {"booster": Deck(read_catalog(expansion), read_catalog(base, "booster"))}


def balance_report(
    draft: Sequence[CatalogCard],
    live: Sequence[CatalogCard],
    seed: int,
    duels: int = DEFAULT_DUELS,
    progress: Progress = lambda done, total: None,
    *,
    expansion: Expansion | None = None,
) -> BalanceReport:
    """Measure both versions of the base set, or of an expansion beside it, with one seed.

    Each tier plays `duels` between dealt hands and as many in the round robin. `progress` gets the
    steps done and their total, and may raise to stop the report.
    """
    if not MIN_DUELS <= duels <= MAX_DUELS:
        raise ValueError(f"a report takes from {MIN_DUELS} to {MAX_DUELS:,} duels")
    versions = (draft, expansion["draft"] if expansion else None), (live, expansion["live"] if expansion else None)
    decks = dict.fromkeys(deck for version in versions for deck in decks_of(*version).values())
    if any(len(deck.base or deck.cards) < 2 * HAND_SIZE for deck in decks):
        raise ValueError("a tier has too few cards to deal two hands")
    done, total = count(1), sum(map(Trial.steps, decks))

    def step() -> None:
        progress(next(done), total)

    measured = {deck: Trial(deck, seed, duels, step).measure() for deck in decks}

    def balance(base: Sequence[CatalogCard], added: Sequence[CatalogCard] | None) -> Balance:
        tiers = {tier: measured[deck] for tier, deck in decks_of(base, added).items()}
        if added is None:
            return Balance(tiers=tiers, dominated=dominated_cards(base))
        own = {card["code"] for card in added}
        dominated = [found for found in dominated_cards([*base, *added]) if own & {found["card"], *found["by"]}]
        return Balance(tiers=tiers, dominated=dominated)

    return BalanceReport(seed=seed, duels=duels, draft=balance(*versions[0]), live=balance(*versions[1]))
