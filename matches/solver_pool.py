"""Runs the solver in child processes, so that it holds neither this process's GIL nor its memory."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from django.conf import settings

from collection.catalog.card import Card

from .solver.messages import CatalogCard

PROGRESS_SECONDS = 2
COMPILING_SECONDS = 180  # allowed on top, for a process's first job of each kind

# Called every few seconds with the job's progress, from 0 to 1. It may raise to stop the job.
OnProgress = Callable[[float], object]


class SolverError(Exception):
    pass


def for_solver(cards: Iterable[Card]) -> list[CatalogCard]:
    shown = CatalogCard.__annotations__
    return [cast(CatalogCard, {key: value for key, value in asdict(card).items() if key in shown}) for card in cards]


class _SolverProcess:
    def __init__(self, niceness: int, compiled: bool) -> None:
        # With this process's path, the child finds the package also where `manage.py` is run uninstalled.
        env = {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        if not compiled:
            env["NUMBA_DISABLE_JIT"] = "1"
        if not os.access(Path(__file__).parent, os.W_OK):
            env.setdefault("NUMBA_CACHE_DIR", str(settings.DATA_DIR / "compiled"))
        # -P keeps a folder called `matches` in the working directory from being taken for this package.
        command = [sys.executable, "-P", "-m", "matches.solver.process", str(niceness)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, text=True)
        self.last_used = time.monotonic()
        self._compiled: set[tuple[str, str | None]] = set()
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=self._read, name="solver-reader", daemon=True).start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(json.dumps({"error": f"the search process ended with status {self.process.wait()}"}))

    def ask(self, job: str, arguments: dict[str, Any], seconds: float, on_progress: OnProgress) -> Any:
        assert self.process.stdin
        print(json.dumps({"job": job, "arguments": arguments}), file=self.process.stdin, flush=True)
        kind = job, arguments.get("level")  # each bot has code of its own to compile
        deadline = time.monotonic() + seconds + (0 if kind in self._compiled else COMPILING_SECONDS)
        progress = 0.0
        while time.monotonic() < deadline:
            try:
                message = json.loads(self._lines.get(timeout=PROGRESS_SECONDS))
            except queue.Empty:
                message = {}
            if "error" in message:
                raise SolverError(message["error"])
            if "result" in message:
                self._compiled.add(kind)
                self.last_used = time.monotonic()
                return message["result"]
            on_progress(progress := message.get("progress", progress))
        raise SolverError("the search took too long")

    def end(self) -> None:
        assert self.process.stdin
        self.process.kill()
        with suppress(OSError):
            self.process.stdin.close()


class SolverPool:
    """Up to `size` search processes, started when first needed. Those of one pool never hold up another's."""

    def __init__(self, size: int, niceness: int, seconds: float, *, compiled: bool = True) -> None:
        self.size, self._niceness, self._seconds, self._compiled = size, niceness, seconds, compiled
        self._slots = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle: list[_SolverProcess] = []

    def run(self, job: str, on_progress: OnProgress = lambda progress: None, **arguments: Any) -> Any:
        while not self._slots.acquire(timeout=PROGRESS_SECONDS):
            on_progress(0)
        try:
            return self._ask(job, arguments, on_progress)
        except (OSError, ValueError) as error:
            raise SolverError(f"the search process cannot be used: {error}") from error
        finally:
            self._slots.release()

    def _ask(self, job: str, arguments: dict[str, Any], on_progress: OnProgress) -> Any:
        child = self._take_child()
        try:
            result = child.ask(job, arguments, self._seconds, on_progress)
        except BaseException:
            child.end()
            raise
        with self._lock:
            self._idle.append(child)
        return result

    def _take_child(self) -> _SolverProcess:
        with self._lock:
            while self._idle:
                child = self._idle.pop()
                if child.process.poll() is None:
                    return child
                child.end()  # it died while idle, which must not fail the next job
        return _SolverProcess(self._niceness, self._compiled)

    def stop_idle(self, idle_seconds: float) -> None:
        """End the processes that have had nothing to do for so long."""
        with self._lock:
            for child in [child for child in self._idle if time.monotonic() - child.last_used >= idle_seconds]:
                self._idle.remove(child)
                child.end()


# Half of the cores stay free for requests. The less urgent the work, the lower its process's priority.
# The quick levels need no compiling, so their process is small and starts at once.
QUICK_BOT_POOL = SolverPool(size=1, niceness=0, seconds=20, compiled=False)
HARD_BOT_POOL = SolverPool(size=max((os.cpu_count() or 1) // 2, 1), niceness=2, seconds=20)
ANALYSIS_POOL = SolverPool(size=1, niceness=8, seconds=60)
REPORT_POOL = SolverPool(size=1, niceness=15, seconds=3600)
