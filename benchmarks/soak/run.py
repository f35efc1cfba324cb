"""One soak: the players play while the faults strike, and then their receipts are checked."""

import random
import subprocess
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from ..servers import MORIGARD, run
from .faults import Stage
from .line import PATIENCE, Broken, Line
from .players import Player
from .receipts import KINDS, Receipts, discrepancies, still_owed

MAX_ACCOUNTS = 200  # that one simulated player goes through
CALM = (0.5, 1.5)  # seconds between two faults


class Plan(NamedTuple):
    players: int
    rounds: int
    seed: int
    sabotage: bool


class Soak:
    def __init__(self, stage: Stage, providers: Mapping[str, Any], plan: Plan) -> None:
        self._stage, self._providers, self._plan = stage, providers, plan
        self._line = Line([server.port for server in stage.servers])
        self._invites: deque[str] = deque()
        self._receipts: list[Receipts] = []
        self._closing = threading.Event()
        self._struck = 0

    def run(self) -> list[str]:
        """Return all that is wrong."""
        with ThreadPoolExecutor(self._plan.players) as threads:
            players = [threads.submit(self._play, number) for number in range(self._plan.players)]
            try:
                self._strike(go_on=lambda: not any(player.done() for player in players))
            except BaseException:
                self._line.hung_up.set()
                raise
            finally:
                self._closing.set()
        if failures := [repr(error) for player in players if (error := player.exception())]:
            return failures
        if self._plan.sabotage:
            self._delete_a_hand()
        idle = [f"No {kind} were acknowledged, so nothing is shown" for kind in KINDS if not self.figures()[kind]]
        return idle + self._wait_for_what_is_owed() + self._compare() + self._audit()

    def figures(self) -> Counter[str]:
        counts = {kind: sum(len(getattr(told, kind)) for told in self._receipts) for kind in KINDS}
        counts["matches"] = len({match for told in self._receipts for match in told.matches})
        return Counter({"faults": self._struck, "accounts": len(self._receipts), **counts, **self._line.tally})

    def _play(self, number: int) -> None:
        for life in range(MAX_ACCOUNTS):
            player = Player(f"player-{number}-{life}", self._line, self._providers, self._invites, self._plan.seed)
            self._receipts.append(player.receipts)
            for errand in player.errands():
                errand()
                # The first account runs every errand, however soon the faults are over.
                if life and self._closing.is_set():
                    return
            if self._closing.is_set():
                return
        raise Broken("The players ran out of accounts before the faults were over: ask for fewer rounds")

    def _strike(self, go_on: Callable[[], bool]) -> None:
        dice, faults = random.Random(self._plan.seed), self._stage.faults
        for _ in range(self._plan.rounds):
            for name in dice.sample(list(faults), len(faults)):
                time.sleep(dice.uniform(*CALM))
                if not go_on():
                    return
                began = time.monotonic()
                faults[name]()
                self._struck += 1
                print(f"  {name}: over in {time.monotonic() - began:.1f} s", flush=True)

    def _export(self, told: Receipts) -> Any:
        """Unlike fetching a payment or a match, this prompts the site to do nothing."""
        return self._line.get("/me/export", told.token)

    def _wait_for_what_is_owed(self) -> list[str]:
        deadline, overdue = time.monotonic() + PATIENCE, []
        for told in self._receipts:
            while (owed := list(still_owed(told, self._export(told)))) and time.monotonic() < deadline:
                time.sleep(0.5)
            overdue += owed
        return overdue

    def _compare(self) -> list[str]:
        return [wrong for told in self._receipts for wrong in discrepancies(told, self._export(told))]

    def _audit(self) -> list[str]:
        audit = subprocess.run([*MORIGARD, "audit"], env=self._stage.site, capture_output=True, text=True, timeout=600)
        return [audit.stdout + audit.stderr] if audit.returncode else []

    def _delete_a_hand(self) -> None:
        """A loss that breaks no invariant, so that only the receipts can show it."""
        code = "from collection.cards.models import Hand; Hand.objects.first().delete()"
        run(self._stage.site, "manage.py", "shell", "--no-imports", "--command", code)
