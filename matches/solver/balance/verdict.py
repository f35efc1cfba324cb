"""What is fair, and what in a report's figures is not. It needs no numba, so a web process may import it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..messages import Estimate, Figures

Style = Literal["careful", "greedy"]  # the normal bot in both seats, or the greedy one


class FairRange(NamedTuple):
    low: float
    high: float

    def excess(self, figure: float) -> float:
        """How far the figure is above the range, or below it if negative. Zero inside."""
        return max(figure - self.high, 0) + min(figure - self.low, 0)

    def sure_excess(self, estimate: Estimate) -> float:
        """The excess that chance does not explain: zero unless the whole interval is outside."""
        return max(estimate["low"] - self.high, 0) + min(estimate["high"] - self.low, 0)


# Each holds the shipped cards with a little room. Careful play prizes a corner that nothing captures, and makes poor
# use of a card that is merely high on every side. Greedy play is the reverse, so a card must be fair in both.
FAIR_CARD: dict[Style, FairRange] = {"careful": FairRange(-0.15, 0.25), "greedy": FairRange(-0.06, 0.06)}
FAIR_RACE = FairRange(0.48, 0.52)
FAIR_SET = FairRange(0.40, 0.60)


class Verdict(NamedTuple):
    """Cards by code, the furthest out first."""

    too_strong: list[str]
    too_weak: list[str]
    doubtful: list[str]  # measured outside the range, but by no more than chance explains
    against_base: Estimate | None

    @property
    def culprits(self) -> list[str]:
        return self.too_strong + self.too_weak

    @property
    def set_excess(self) -> float:
        """Above zero if the expansion outclasses the base set's boosters, and below if they outclass it."""
        return FAIR_SET.sure_excess(self.against_base) if self.against_base else 0

    @property
    def is_fair(self) -> bool:
        return not (self.culprits or self.set_excess)


def card_effects(tiers: Mapping[str, Figures]) -> dict[str, dict[Style, Estimate]]:
    """By code, the card's effect in each style of play that was measured."""
    found: dict[str, dict[Style, Estimate]] = {}
    for figures in tiers.values():
        for code, effect in figures["card_effects"].items():
            found[code] = {"careful": effect}
        for code, effect in figures.get("greedy_effects", {}).items():
            found[code]["greedy"] = effect
    return found


def judge(tiers: Mapping[str, Figures]) -> Verdict:
    excesses, doubtful = {}, []
    for code, effects in card_effects(tiers).items():
        if excess := max((FAIR_CARD[style].sure_excess(effect) for style, effect in effects.items()), key=abs):
            excesses[code] = excess
        elif any(FAIR_CARD[style].excess(effect["mean"]) for style, effect in effects.items()):
            doubtful.append(code)
    worst_first = sorted(excesses, key=lambda code: (-abs(excesses[code]), code))
    return Verdict(
        too_strong=[code for code in worst_first if excesses[code] > 0],
        too_weak=[code for code in worst_first if excesses[code] < 0],
        doubtful=sorted(doubtful),
        against_base=next((figures["against_base"] for figures in tiers.values() if "against_base" in figures), None),
    )
