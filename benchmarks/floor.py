"""The floor: pgbench running the product's own SQL, with no Python in the way."""

import subprocess
import tempfile
from pathlib import Path

from .load import Timing
from .servers import find_program

TRANSACTIONS = 30  # for each client in a run, each for a pair of players that no run has touched
WARMING = 4  # of those, not counted


class Floor:
    def __init__(self, url: str, scripts: dict[str, str], connections: int) -> None:
        self._url, self._scripts, self._connections = url, scripts, connections
        self._used = dict.fromkeys(scripts, 0)

    @staticmethod
    def players_needed(runs: int, connections: int) -> int:
        return 2 * runs * connections * TRANSACTIONS

    def run(self, work: str) -> Timing:
        # A read changes nothing, so it can go round the same players, for long enough to be timed.
        count = 10 * TRANSACTIONS if work == "read" else TRANSACTIONS
        numbering = (
            f"\\set i :i + 1\n\\set n {self._used[work]} + :client_id * {TRANSACTIONS} + :i % {TRANSACTIONS} + 1\n"
        )
        self._used[work] += self._connections * TRANSACTIONS
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "script").write_text(numbering + self._scripts[work])
            options = f"-n -M prepared -c {self._connections} -t {count} -D i=0 -f script -l".split()
            done = subprocess.run(
                [find_program("pgbench"), *options, self._url], cwd=folder, capture_output=True, text=True
            )
            if done.returncode:
                raise RuntimeError(done.stderr)
            (log,) = Path(folder).glob("pgbench_log.*")
            lines = [list(map(int, line.split())) for line in log.read_text().splitlines()]
        ends = sorted(
            (seconds + micros / 1e6, latency / 1e6) for _client, _number, latency, _script, seconds, micros in lines
        )
        warm = ends[WARMING * self._connections :]
        return Timing(warm[-1][0] - warm[0][0], [latency for _end, latency in warm[1:]])
