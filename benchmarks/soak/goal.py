"""When a soak is over. The back ends run side by side, and work towards one goal."""

import threading
from collections import Counter
from collections.abc import Mapping


class Goal:
    def __init__(self, writes: int, faults: int) -> None:
        self._writes, self._faults = writes, faults
        self._figures: dict[str, Mapping[str, int]] = {}
        self.abandoned = threading.Event()

    def report(self, back_end: str, figures: Mapping[str, int]) -> None:
        self._figures[back_end] = figures

    def totals(self) -> Counter[str]:
        return sum(map(Counter, list(self._figures.values())), Counter())

    def is_reached(self) -> bool:
        totals = self.totals()
        return totals["writes"] >= self._writes and totals["faults"] >= self._faults

    def writes_lag(self) -> bool:
        """Whether the writes are a smaller share of their goal than the faults are of theirs."""
        totals = self.totals()
        return totals["writes"] * self._faults < totals["faults"] * self._writes
