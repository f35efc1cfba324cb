"""A client with an address of its own, for a site that trusts one proxy."""

import json
import random
import secrets
import time
from collections.abc import Collection
from ipaddress import IPv4Address
from itertools import count
from typing import Any, Self

from ..attempts import PATIENCE, Answer, Broken, send

Json = dict[str, Any]

# Only ever named in a header. The range is the one reserved for benchmarks.
_FIRST_ADDRESS, _numbers = IPv4Address("198.18.0.1"), count()


class Client:
    def __init__(self, port: int, token: str = "") -> None:
        self.port = port
        self.headers = {"X-Forwarded-For": str(_FIRST_ADDRESS + next(_numbers))}
        if token:
            self.headers["Authorization"] = f"Bearer {token}"

    @classmethod
    def guest(cls, port: int) -> Self:
        return cls(port, cls(port).request("/auth/guest", {})["token"])

    def ask(self, path: str, body: Json | None = None) -> Answer:
        """One attempt: a GET, or a POST if there is a body."""
        if body is None:
            return send(self.port, "GET", f"/api/v1{path}", None, self.headers)
        headers = self.headers | {"Idempotency-Key": secrets.token_hex()}
        return send(self.port, "POST", f"/api/v1{path}", json.dumps(body).encode(), headers)

    def request(self, path: str, body: Json | None = None, refusals: Collection[str] = ()) -> Any:
        """The answer, after any waits that the site asks for, or None after one of the refusals."""
        deadline = time.monotonic() + PATIENCE
        while (answer := self.ask(path, body)).status >= 300:
            if answer.body["code"] in refusals:
                return None
            if not answer.asks_to_wait or time.monotonic() + int(answer.headers["Retry-After"]) > deadline:
                raise Broken(f"{path} answered {answer.body}")
            time.sleep(int(answer.headers["Retry-After"]))
        return answer.body

    def look(self, match: Json) -> Any:
        return self.request(f"/matches/{match['id']}")

    def move(self, match: Json) -> Any:
        """Any legal move. Returns the match, which the clock may have ended first."""
        card = random.choice(match["seats"][match["you"]]["hand"])["code"]
        sector = random.choice([sector for sector, placed in enumerate(match["board"]) if placed is None])
        move = {"card": card, "sector": sector, "ply": match["ply"]}
        return self.request(f"/matches/{match['id']}/moves", move, ["match_not_playing"]) or self.look(match)

    def resign(self, match: Json) -> None:
        self.request(f"/matches/{match['id']}/resign", {}, ["match_not_playing"])


def begin_duel(host: Client, friend: Client, turn_seconds: int) -> Any:
    invite = host.request("/matches", {"opponent": "invite", "format": "duel", "turn_seconds": turn_seconds})
    return friend.request("/matches/join", {"invite_code": invite["invite_code"]})
