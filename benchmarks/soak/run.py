"""One soak: the players play while the faults strike, and then their receipts are checked."""

import http.client
import random
import subprocess
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from typing import Any, NamedTuple

from ..attempts import PATIENCE, Broken
from ..servers import MORIGARD, run
from .client import RetryingClient, Stopped
from .faults import Setup
from .goal import Goal
from .players import HAND_NAME, Player
from .receipts import KINDS, Receipts, discrepancies, still_owed

CALM = (0.5, 1.5)  # seconds between two faults
MAX_CALM = 8  # while the writes lag behind the faults
LONG_FAULTS_EVERY = 5  # rounds, from the first


class Plan(NamedTuple):
    players: int
    rounds: int  # at least; there are more until the goal is reached
    seed: int
    sabotage: bool


class Soak:
    def __init__(self, back_end: str, setup: Setup, providers: Mapping[str, Any], plan: Plan, goal: Goal) -> None:
        self._back_end, self._goal = back_end, goal
        self._setup, self._providers, self._plan = setup, providers, plan
        self._client = RetryingClient([server.port for server in setup.servers], stopped=goal.abandoned)
        self._server_key = run(setup.site, "manage.py", "server-key", "create", "soak").split()[-1]
        self._invites: deque[str] = deque()
        self._receipts: list[Receipts] = []
        self._closing = threading.Event()
        self._struck: Counter[str] = Counter()

    def run(self) -> list[str]:
        """Return all that is wrong."""
        with ThreadPoolExecutor(self._plan.players) as threads:
            players = [threads.submit(self._play, number) for number in range(self._plan.players)]
            try:
                self._strike(go_on=lambda: not (self._goal.abandoned.is_set() or any(map(Future.done, players))))
            except BaseException:
                self._goal.abandoned.set()
                raise
            finally:
                self._closing.set()
        errors = [player.exception() for player in players]
        if failures := [repr(error) for error in errors if error and not isinstance(error, Stopped)]:
            return failures
        if self._goal.abandoned.is_set():
            raise Stopped
        print(f"{self._back_end}: checking the receipts of {len(self._receipts):,} accounts", flush=True)
        if self._plan.sabotage:
            self._delete_a_hand()
        idle = [f"No {kind} were acknowledged, so nothing is shown" for kind in KINDS if not self.figures()[kind]]
        return idle + self._compare() + self._audit()

    def figures(self) -> Counter[str]:
        receipts = list(self._receipts)
        counts = {kind: sum(len(getattr(told, kind)) for told in receipts) for kind in KINDS}
        counts |= {"matches": len(set().union(*(told.matches for told in receipts))), "accounts": len(receipts)}
        totals = {"writes": sum(counts.values()), "faults": self._struck.total()}
        return Counter({**totals, **counts, **self._struck, **self._client.tally})

    def _play(self, number: int) -> None:
        for life in count():
            name = f"player-{number}-{life}"
            player = Player(name, self._client, self._providers, self._server_key, self._invites, self._plan.seed)
            self._receipts.append(player.receipts)
            for step in player.steps():
                step()
                # The first account runs every step, however soon the faults are over.
                if life and self._closing.is_set():
                    return
            if self._closing.is_set():
                return

    def _strike(self, go_on: Callable[[], bool]) -> None:
        dice = random.Random(self._plan.seed)
        for round_ in count():
            faults = self._setup.faults | ({} if round_ % LONG_FAULTS_EVERY else self._setup.long_faults)
            for name in dice.sample(list(faults), len(faults)):
                if round_ >= self._plan.rounds and self._goal.is_reached():
                    return
                self._keep_calm(dice.uniform(*CALM))
                if not go_on():
                    return
                began = time.monotonic()
                try:
                    faults[name]()
                except (OSError, RuntimeError, http.client.HTTPException) as error:
                    raise Broken(f"{name}: {error!r}") from error
                self._struck[name] += 1
                self._goal.report(self._back_end, self.figures())
                so_far = "{0[writes]:,} writes and {0[faults]:,} faults so far".format(self._goal.totals())
                print(f"{self._back_end}: {name}: over in {time.monotonic() - began:.1f} s; {so_far}", flush=True)

    def _keep_calm(self, seconds: float) -> None:
        """Longer while the writes lag, so that the faults are spread over all of them."""
        deadline = time.monotonic() + MAX_CALM
        time.sleep(seconds)
        while self._goal.writes_lag() and time.monotonic() < deadline:
            time.sleep(0.5)
            self._goal.report(self._back_end, self.figures())

    def _export(self, told: Receipts) -> Any:
        """Unlike fetching a payment or a match, this prompts the site to do nothing."""
        return self._client.get("/me/export", told.token)

    def _compare(self) -> list[str]:
        """Each player's receipts with what is stored, once the site has done all that it owes them."""
        patience, wrong = float(PATIENCE), []
        for told in self._receipts:
            while (owed := list(still_owed(told, export := self._export(told)))) and patience > 0:
                time.sleep(0.5)
                patience -= 0.5
            wrong += [*owed, *discrepancies(told, export)]
        return wrong

    def _audit(self) -> list[str]:
        audit = subprocess.run([*MORIGARD, "audit"], env=self._setup.site, capture_output=True, text=True, timeout=600)
        return [audit.stdout + audit.stderr] if audit.returncode else []

    def _delete_a_hand(self) -> None:
        """A loss that breaks no invariant, so that only the receipts can show it."""
        code = f"from collection.cards.models import Hand; Hand.objects.filter(name={HAND_NAME!r}).first().delete()"
        run(self._setup.site, "manage.py", "shell", "--no-imports", "--command", code)
