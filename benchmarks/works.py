"""The four hot routes as load. Each step is one request from every player, and its answers are checked."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from . import load
from .clones import Original, cloned_id, cloned_token
from .load import Timing, request


class Crowd:
    """The copied players of one server, or some of them. `send_all` is the load: this package's own, or wrk's."""

    def __init__(
        self, port: int, original: Original, pairs: Sequence[int], connections: int, send_all: Any = load.send_all
    ) -> None:
        self.port, self._original, self._pairs, self._connections = port, original, pairs, connections
        self._players = [(side, number) for number in pairs for side in (0, 1)]
        self.tokens = [cloned_token(original["tokens"][side], number) for side, number in self._players]
        self._send_all, self._ply = send_all, 0

    def send(self, requests: list[bytes], status: int, is_right: Callable[[Any], bool]) -> tuple[Timing, list[Any]]:
        timing, answers = self._send_all(self.port, requests, self._connections)
        for answer in answers:
            if answer.status != status or not is_right(answer.json()):
                raise AssertionError(f"A request like {requests[0]!r} got the wrong answer: {answer}")
        return timing, [answer.json() for answer in answers]

    def read(self, times: int = 1) -> Timing:
        """Right only until the first opening."""
        requests = [request("/api/v1/collection", token) for token in self.tokens] * times
        timing, bodies = self.send(requests, 200, lambda body: body in self._original["collections"])
        assert 2 * bodies.count(self._original["collections"][0]) == len(bodies)
        return timing

    def buy(self) -> Timing:
        key = {"Idempotency-Key": secrets.token_hex()}
        requests = [request("/api/v1/boosters", token, {"price": 100}, **key) for token in self.tokens]
        return self.send(requests, 201, lambda body: (body["status"], body["price"]) == ("sealed", 100))[0]

    def open(self) -> Timing:
        """One that `buy` bought. Finding it is not timed."""
        lists = [request("/api/v1/boosters", token) for token in self.tokens]
        sealed = [
            next(booster["id"] for booster in answer.json()["results"] if booster["status"] == "sealed")
            for answer in load.send_all(self.port, lists, 4)[1]
        ]
        requests = [
            request(f"/api/v1/boosters/{booster}/open", token, {"nonce": secrets.token_hex(8)})
            for booster, token in zip(sealed, self.tokens, strict=True)
        ]
        return self.send(requests, 200, lambda body: len({card["code"] for card in body["cards"]}) == 5)[0]

    def move(self) -> Timing:
        """The next two plies of every pair's duel."""
        timings = [self._play_ply() for _ in range(2)]
        return total(timings)

    def _play_ply(self) -> Timing:
        seat, card, sector = self._original["moves"][self._ply]
        requests = [
            request(
                f"/api/v1/matches/{cloned_id(self._original['match'], number)}/moves",
                cloned_token(self._original["tokens"][seat], number),
                {"card": card, "sector": sector, "ply": self._ply},
            )
            for number in self._pairs
        ]
        self._ply += 1
        return self.send(requests, 200, lambda body: (body["ply"], body["moves"][-1]["card"]) == (self._ply, card))[0]


def total(timings: Sequence[Timing]) -> Timing:
    return Timing(sum(timing.seconds for timing in timings), [one for timing in timings for one in timing.latencies])
