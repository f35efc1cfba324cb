"""What was measured beside one neighbour, and the limits that it is held to."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from .players import Timings

MOVE_SECONDS, BOT_SECONDS, MEGABYTES = 0.25, 1, 400

HEADER = (
    "| Back end | Neighbour | Moves timed | p99 of a move, ms | The bot's slowest answer, ms "
    "| A web process's peak, MB | The neighbours got |\n" + "|---" * 7 + "|"
)


@dataclass
class Report:
    back_end: str
    neighbour: str
    timings: Timings = field(default_factory=Timings)
    megabytes: float = 0
    got: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    @property
    def p99(self) -> float:
        """By nearest rank, so of fewer than 100 moves it is the slowest."""
        moves = sorted(self.timings.moves)
        return moves[math.ceil(0.99 * len(moves)) - 1] if moves else math.nan

    @property
    def slowest_bot(self) -> float:
        return max(self.timings.bot_answers, default=math.nan)

    def row(self) -> str:
        figures = len(self.timings.moves), self.p99 * 1000, self.slowest_bot * 1000, self.megabytes
        got = ", ".join(f"{count:,} {what}" for what, count in self.got.items())
        return f"| {' | '.join([self.back_end, self.neighbour, *(f'{each:,.0f}' for each in figures), got or '–'])} |"

    def findings(self) -> Iterator[str]:
        yield from self.errors
        if not (self.timings.moves and self.timings.bot_answers):
            yield "no move, or no answer of the bot, was timed"
        if self.p99 > MOVE_SECONDS:
            yield f"a move's p99 is {self.p99 * 1000:.0f} ms, over {MOVE_SECONDS * 1000:.0f}"
        if self.slowest_bot > BOT_SECONDS:
            yield f"the easy bot took {self.slowest_bot:.2f} s, over {BOT_SECONDS}"
        if self.megabytes > MEGABYTES:
            yield f"a web process held {self.megabytes:.0f} MB, over {MEGABYTES}"
        for match in self.timings.lost_on_time:
            yield f"the match {match} was lost on time"
