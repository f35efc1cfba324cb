"""A simulated player, who signs up, buys, opens, pays and plays, and keeps a receipt for every answer."""

import json
import random
import time
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from ..attempts import PATIENCE, Broken
from .client import PAUSE, RetryingClient
from .receipts import ENDED, Json, Receipts, codes

PASSWORD = "nine sectors, one lot"
HAND_NAME = "From a booster"
WAIT_FOR_OPPONENT = 2  # seconds


class Player:
    def __init__(
        self,
        name: str,
        client: RetryingClient,
        providers: Mapping[str, Any],
        server_key: str,
        invites: deque[str],
        seed: int,
    ) -> None:
        self._client, self._providers, self._server_key, self._invites = client, providers, server_key, invites
        self._random = random.Random(f"{seed} {name}")
        account = json.dumps({"username": name, "password": PASSWORD}).encode()
        # Signing up takes no key. A name that is taken means that the first answer was lost.
        session = client.request("POST", "/auth/register", account, {}, ["name_taken"])
        session = session or client.request("POST", "/auth/login", account, {})
        self._token, self._id = session["token"], session["player"]["id"]
        self.receipts = Receipts(name, self._token, welcome=self._get("/wallet")["balance"])

    def steps(self) -> list[Callable[[], None]]:
        matches = [self._play_a_friend, self._play_a_stranger, self._play_a_bot]
        self._random.shuffle(matches)
        shopping = [self._shop, self._pay, self._buy_in_a_store]
        return [self._walk_away, *shopping, matches[0], *shopping, matches[1], self._shop, matches[2]]

    def _get(self, path: str) -> Any:
        return self._client.get(path, self._token)

    def _post(self, path: str, body: Json, *refusals: str) -> Any:
        return self._client.post(path, body, self._token, refusals)

    def _shop(self) -> None:
        for _ in range(3):
            if not (sealed := self._post("/boosters", {}, "insufficient_coins", "booster_limit")):
                return
            self.receipts.purchases[sealed["id"]] = sealed["price"]
            cards = codes(self._post(f"/boosters/{sealed['id']}/open", {"nonce": "soak"})["cards"])
            self.receipts.openings[sealed["id"]] = cards
            self.receipts.hands[self._post("/hands", {"name": HAND_NAME, "cards": cards})["id"]] = cards

    def _pay(self) -> None:
        """The smallest pack, so that two never cover a whole collection, after which none is on offer."""
        packs = [pack for pack in self._get("/shop")["coin_packs"] if pack["coins"] == 200]
        pack = self._random.choice(packs)
        provider = self._providers[pack["provider"]]
        payment = self._post("/payments", {"pack": pack["code"]})
        paid = provider.pay(payment)
        self.receipts.payments[payment["id"]] = pack["coins"]
        for _ in range(self._random.choice([0, 1, 1, 2])):  # with none, only the sweep can find the money
            self._notify(provider, paid)
        if self._random.random() < 0.2:
            self._notify(provider, provider.refund(payment, pack["amount"]))
            self.receipts.payments[payment["id"]] = 0

    def _notify(self, provider: Any, event: Json) -> None:
        body, headers = provider.delivery(event)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self._client.request("POST", f"/webhooks/{provider.name}", body, headers)

    def _buy_in_a_store(self) -> None:
        """The operator's server credits a few coins. A store may show it the same receipt twice."""
        reference, coins = f"{self._id}:{len(self.receipts.grants)}", self._random.randint(1, 9)
        grant = json.dumps({"player": self._id, "coins": coins, "reference": reference}).encode()
        for _ in range(self._random.choice([1, 2])):
            self._client.request("POST", "/operator/grants", grant, {"Authorization": f"Bearer {self._server_key}"})
        self.receipts.grants[reference] = coins

    def _walk_away(self) -> None:
        """Only the clock can end this match."""
        match = self._post("/matches", {"opponent": "bot", "level": "easy", "turn_seconds": 2})
        self.receipts.matches.add(match["id"])

    def _play_a_bot(self) -> None:
        self._play(self._post("/matches", {"opponent": "bot", "level": self._random.choice(["easy", "normal"])}))

    def _play_a_stranger(self) -> None:
        self._play(self._post("/matches", {"opponent": "queue"}))

    def _play_a_friend(self) -> None:
        match = None
        with suppress(IndexError):
            match = self._post("/matches/join", {"invite_code": self._invites.pop()}, "not_found")
        if not match:
            match = self._post("/matches", {"opponent": "invite"})
            self._invites.append(match["invite_code"])
        self._play(match)

    def _play(self, match: Json) -> None:
        version, changed_at = None, time.monotonic()
        while True:
            self.receipts.matches.add(match["id"])
            if match["version"] != version:
                version, changed_at = match["version"], time.monotonic()
            path, waited = f"/matches/{match['id']}", time.monotonic() - changed_at
            if match["moved_to"]:
                match = self._get(f"/matches/{match['moved_to']}")
            elif match["status"] in ENDED:
                return
            elif waited > PATIENCE:
                raise Broken(f"The match {match['id']} has stood still at ply {match['ply']}")
            elif match["status"] == "waiting" and waited > WAIT_FOR_OPPONENT:
                match = self._post(f"{path}/resign", {}, "match_not_playing") or self._get(path)
            elif match["turn"] == match["you"]:
                match = self._move(match) or self._get(path)
            else:
                time.sleep(PAUSE)
                match = self._get(path)

    def _move(self, match: Json) -> Any:
        card = self._random.choice(codes(match["seats"][match["you"]]["hand"]))
        sector = self._random.choice([sector for sector, placed in enumerate(match["board"]) if placed is None])
        move = {"card": card, "sector": sector, "ply": match["ply"]}
        if answer := self._post(f"/matches/{match['id']}/moves", move, "match_not_playing"):
            self.receipts.moves.append((match["id"], match["ply"], card, sector))
        return answer
