"""Whether anything slows down between 10,000 and 100,000 players; a web process's memory; a second start."""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from .load import Timing, request, send_all
from .servers import Sandbox, Server, call, megabytes, sandbox
from .works import Crowd

ROUNDS = 20
PAIRS_A_ROUND = 20
ADMIN_LISTS = {
    "Admin: players": "/admin/accounts/player/",
    "Admin: payments": "/admin/payments/payment/",
    "Admin: the draft": "/admin/catalog/draftcard/",
}


class Site:
    def __init__(self, sandbox: Sandbox, redis: Server, players: int) -> None:
        self.players, self.env = players, sandbox.scaled_site(f"site{players}", redis)
        self._original = call(self.env, "population.populate", players)
        self._cookie = call(self.env, "inside.sign_in_staff")
        self.server = sandbox.serve(self.env)

    def round(self, number: int) -> Mapping[str, Callable[[], Timing]]:
        """One request at a time, from players spread over the whole site whom no round has touched."""
        step = self.players // 2 // PAIRS_A_ROUND
        crowd = Crowd(self.server.port, self._original, range(1 + number, self.players // 2 + 1, step), connections=1)

        def get(path: str, results: int) -> Callable[[], Timing]:
            requests = [request(f"/api/v1{path}", token) for token in crowd.tokens]
            return lambda: crowd.send(requests, 200, lambda body: len(body["results"]) == results)[0]

        works = {
            "Reading a collection": crowd.read,
            "Buying": crowd.buy,
            "Opening": crowd.open,
            "Making a move": crowd.move,
            "A player's matches": get("/matches", 3),
            "The leaderboard": get("/leaderboard", 50),
        }
        return works | {name: partial(self._page, path) for name, path in ADMIN_LISTS.items()}

    def _page(self, path: str) -> Timing:
        timing, answers = send_all(self.server.port, [request(path, "", Cookie=self._cookie)] * 3, connections=1)
        if {answer.status for answer in answers} != {200}:
            raise AssertionError(f"{path} answered {answers[0].status}")
        return timing


def _row(name: str, small: list[float], large: list[float]) -> None:
    one, other = 1000 * statistics.median(small), 1000 * statistics.median(large)
    print(f"| {name} | {one:.2f} | {other:.2f} | {other / one - 1:+.0%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="of the larger site; the other has a tenth")
    players = parser.parse_args().players
    with sandbox() as scratch:
        scratch.start_postgres()
        redis = scratch.start_redis()
        sites = [Site(scratch, redis, count) for count in (players // 10, players)]
        seconds: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
        for number in range(ROUNDS + 1):
            rounds = [site.round(number) for site in sites]
            for name in rounds[0]:
                for at in (0, 1) if number % 2 else (1, 0):
                    latencies = rounds[at][name]().latencies
                    seconds[name][at].extend(latencies if number else ())  # the first round warms up
        for _ in range(2):
            for at, site in enumerate(sites):
                seconds["One pass of every sweep"][at].extend(call(site.env, "inside.time_sweeps"))

        print(f"| Median, ms | {sites[0].players:,} players | {players:,} players | Difference |\n" + "|---" * 4 + "|")
        for name, (small, large) in seconds.items():
            _row(name, small, large)
        server = sites[1].server
        stored = call(sites[1].env, "inside.database_bytes") / 1024 / players
        print(f"\nThe larger site's database takes {stored:.1f} KB a player, indexes included.")
        print(f"Its web process holds {megabytes(server.web_pid()):.0f} MB.")
        server.kill()
        began = time.perf_counter()
        server.start()
        print(f"Started again, it is ready in {time.perf_counter() - began:.1f} s.")


if __name__ == "__main__":
    main()
