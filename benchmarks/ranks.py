"""Whether a rank costs more among ten times as many rated players: `python -m benchmarks.ranks`."""

import argparse
import statistics
from collections.abc import Callable, Mapping
from typing import Any

from . import load
from .servers import Sandbox, Server, call, cpu_by_thread, cpu_used_since, sandbox
from .works import Crowd

ROUNDS = 60
PAIRS_A_TURN = 3  # few, so that both sites meet the same load from the rest of the machine
TABLES = ["accounts.Player", "knox.AuthToken", "matches.Rating"]

# Each path, with a check of its answer that takes the number of players. The last page is the dearest to count up to.
WORKS: dict[str, tuple[str, Callable[[Any, int], bool]]] = {
    "One's own rank": ("/me/record", lambda body, players: 1 <= body["modes"]["basic"]["rank"] <= players + 2),
    "The ranks around it": ("/leaderboard/me", lambda body, _players: len(body["results"]) > 5),
    "A page near the end": (
        "/leaderboard?cursor={last_page}",
        lambda body, players: len(body["results"]) == 50 and body["results"][0]["rank"] > 0.95 * players,
    ),
}


class Site:
    def __init__(self, scratch: Sandbox, postgres: Server | None, players: int) -> None:
        name = f"ranks{players}"
        settings: Mapping[str, str] = {"DATABASE_URL": scratch.create_database(name)} if postgres else {}
        env = scratch.site(name, **settings)
        self.players, self._postgres = players, postgres
        self._original = call(env, "population.populate", players, TABLES)
        self._last_page = call(env, "inside.leaderboard_cursor", players - 100)
        self._server = scratch.serve(env)

    def cpu_seconds(self, work: str, turn: int) -> float:
        """For one request, in the web process and the database. The players who ask are spread over the whole table."""
        path, is_right = WORKS[work]
        pairs = [1 + (turn * PAIRS_A_TURN + at) * 331 % (self.players // 2) for at in range(PAIRS_A_TURN)]
        crowd = Crowd(self._server.port, self._original, pairs, connections=1)
        requests = [load.request(f"/api/v1{path.format(last_page=self._last_page)}", token) for token in crowd.tokens]
        pids = [self._server.web_pid(), *(self._postgres.family() if self._postgres else ())]
        before = cpu_by_thread(pids)
        crowd.send(requests, 200, lambda body: is_right(body, self.players))
        return cpu_used_since(before, pids) / len(requests)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="of the larger site; the other has a tenth")
    parser.add_argument("--sqlite", action="store_true", help="in place of PostgreSQL")
    options = parser.parse_args()
    with sandbox() as scratch:
        postgres = None if options.sqlite else scratch.start_postgres()
        small, large = sites = [Site(scratch, postgres, count) for count in (options.players // 10, options.players)]
        print(
            f"| Median CPU, ms | {small.players:,} players | {large.players:,} players | Ratio |\n" + "|---" * 4 + "|"
        )
        for work in WORKS:
            seconds: dict[Site, list[float]] = {small: [], large: []}
            for turn in range(ROUNDS):
                for site in sites if turn % 2 else sites[::-1]:
                    seconds[site].append(site.cpu_seconds(work, turn))
            one, other = (1000 * statistics.median(seconds[site]) for site in sites)
            print(f"| {work} | {one:.2f} | {other:.2f} | {other / one:.2f} |", flush=True)


if __name__ == "__main__":
    main()
