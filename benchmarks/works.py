"""The four hot routes as load. Each step is one request from every player, and its answers are checked."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from .clones import Original, cloned_id, cloned_token
from .load import Timing, request, send_all


class Crowd:
    """The copied players of one server, or some of them."""

    def __init__(self, port: int, original: Original, pairs: Sequence[int], connections: int) -> None:
        self.port, self._original, self._pairs, self._connections = port, original, pairs, connections
        self._players = [(side, number) for number in pairs for side in (0, 1)]
        self.tokens = [cloned_token(original["tokens"][side], number) for side, number in self._players]
        self._bought: list[list[str]] = []
        self._ply = 0

    def send(
        self, requests: list[bytes], status: int, is_right: Callable[[int, Any], bool]
    ) -> tuple[Timing, list[Any]]:
        timing, answers = send_all(self.port, requests, self._connections)
        for number, answer in enumerate(answers):
            if answer.status != status or not is_right(number, answer.json()):
                raise AssertionError(f"{requests[number]!r} got the wrong answer: {answer}")
        return timing, [answer.json() for answer in answers]

    def read(self) -> Timing:
        """Right only until the first opening."""
        expected = [self._original["collections"][side] for side, _number in self._players]
        requests = [request("/api/v1/collection", token) for token in self.tokens]
        return self.send(requests, 200, lambda at, body: body == expected[at])[0]

    def buy(self) -> Timing:
        key = {"Idempotency-Key": secrets.token_hex()}
        requests = [request("/api/v1/boosters", token, {"price": 100}, **key) for token in self.tokens]
        timing, boosters = self.send(
            requests, 201, lambda _at, body: (body["status"], body["price"]) == ("sealed", 100)
        )
        self._bought.append([booster["id"] for booster in boosters])
        return timing

    def open(self) -> Timing:
        """One that `buy` bought."""
        requests = [
            request(f"/api/v1/boosters/{booster}/open", token, {"nonce": secrets.token_hex(8)})
            for booster, token in zip(self._bought.pop(), self.tokens, strict=True)
        ]
        return self.send(requests, 200, lambda _at, body: len({card["code"] for card in body["cards"]}) == 5)[0]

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
        return self.send(
            requests, 200, lambda _at, body: (body["ply"], body["moves"][-1]["card"]) == (self._ply, card)
        )[0]


def total(timings: Sequence[Timing]) -> Timing:
    return Timing(sum(timing.seconds for timing in timings), [one for timing in timings for one in timing.latencies])
