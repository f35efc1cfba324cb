#!/usr/bin/env python3
"""Sign up two players, open boosters, save a hand and play a match. Needs only the standard library."""

import argparse
import json
import os
import secrets
import sys
import urllib.error
import urllib.request
from typing import Any

Json = dict[str, Any]

GREEN, RED, PLAIN = (
    ("\033[32m", "\033[31m", "\033[0m") if sys.stdout.isatty() and "NO_COLOR" not in os.environ else ("",) * 3
)
WIDTH = 24


class Player:
    def __init__(self, server: str, name: str) -> None:
        self.server, self.name, self.token = server, name, ""
        account = {"username": f"{name}-{secrets.token_hex(3)}", "password": secrets.token_urlsafe()}
        self.token = self.post("/auth/register", account)["token"]
        print(f"{name} signs up as {account['username']} and has {self.get('/wallet')['balance']} coins.")

    def get(self, path: str) -> Json:
        return self._send(path, None, {})

    def post(self, path: str, body: Json) -> Json:
        # A real client would keep this key and send it again if the answer got lost.
        return self._send(path, json.dumps(body).encode(), {"Idempotency-Key": secrets.token_hex()})

    def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> Json:
        headers["Content-Type"] = "application/json"
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        request = urllib.request.Request(f"{self.server}/api/v1{path}", body, headers)
        try:
            with urllib.request.urlopen(request, timeout=30) as response:
                answer: Json = json.load(response)
                return answer
        except urllib.error.HTTPError as error:
            if error.headers.get_content_type() != "application/problem+json":
                sys.exit(f"{self.server} answered {error.code}. Is that a Morigard server?")
            problem = json.load(error)
            sys.exit(f"{path} was refused ({problem['code']}): {problem['detail']}")
        except OSError as error:
            sys.exit(f"Cannot reach {self.server} ({error}). Start the server with `make run`.")

    def draw_input(self) -> Json:
        """The server has promised its secret, and cannot foresee our nonce. So neither side can choose the draw."""
        return {"commitment": self.get("/me")["next_commitment"], "nonce": secrets.token_hex(8)}


def draw(card: Json | None, owner: str = "", colour: str = "") -> list[str]:
    lines = [""] * 4
    if card:
        middle = f"{card['left']}   {owner}   {card['right']}"
        lines = [str(card["top"]), middle, str(card["bottom"]), card["name"][:WIDTH]]
    return [colour + line.center(WIDTH) + (colour and PLAIN) for line in lines]


def print_rows(*rows: list[list[str]]) -> None:
    border = "+" + "+".join("-" * WIDTH for _ in rows[0]) + "+"
    for row in rows:
        print(border)
        for lines in zip(*row, strict=True):
            print("|" + "|".join(lines) + "|")
    print(border)


def open_boosters(player: Player) -> list[Json]:
    """Spend the welcome coins, and return the cards received."""
    cards: list[Json] = []
    offer = player.get("/shop")["booster"]
    for _ in range(min(3, offer["left"])):
        if player.get("/wallet")["balance"] < offer["price"]:
            break
        sealed = player.post("/boosters", {"price": offer["price"]})
        booster = player.post(f"/boosters/{sealed['id']}/open", player.draw_input())
        print(f"\n{player.name} buys a booster for {offer['price']} coins and opens it:")
        for card in booster["cards"]:
            values = " ".join(f"{side} {card[side]}" for side in ("top", "right", "bottom", "left"))
            print(f"  {card['name']:{WIDTH}} {card['race']:10} {values}")
        cards += booster["cards"]
    return cards


def save_hand(player: Player, cards: list[Json]) -> str | None:
    """Save the five strongest cards. A player with none is dealt starter cards."""
    if not cards:
        return None
    best = sorted(cards, key=lambda card: card["top"] + card["right"] + card["bottom"] + card["left"])[-5:]
    print(f"\n{player.name} saves a hand: {', '.join(card['name'] for card in best)}.\n")
    return str(player.post("/hands", {"name": "The strongest five", "cards": [card["code"] for card in best]})["id"])


def print_move(match: Json, players: list[Player]) -> None:
    move, board = match["moves"][-1], match["board"]
    played = board[move["sector"]]["card"]
    print(f"\nMove {match['ply']}: {players[move['seat']].name} puts {played['name']} on sector {move['sector']}.")
    for clash in move["clashes"]:
        bonus = " + 1 for a hostile race" if clash["bonus"] else ""
        outcome = "is captured" if clash["captured"] else "holds"
        defender = board[clash["sector"]]["card"]["name"]
        print(f"  {clash['attack']}{bonus} against {clash['defence']}: {defender} {outcome}.")
    sectors = [
        draw(spot["card"], players[spot["owner"]].name, (GREEN, RED)[spot["owner"]]) if spot else draw(None)
        for spot in board
    ]
    print_rows(sectors[:3], sectors[3:6], sectors[6:])


def main(server: str) -> None:
    ada, boris = players = [Player(server.rstrip("/"), name) for name in ("Ada", "Boris")]
    hands = [save_hand(player, open_boosters(player)) for player in players]

    invite = ada.post("/matches", {"opponent": "invite", "mode": "extended", "hand": hands[0], **ada.draw_input()})
    match = boris.post("/matches/join", {"invite_code": invite["invite_code"], "hand": hands[1], **boris.draw_input()})
    print(f"Ada invites Boris with the code {invite['invite_code']}. The lot falls on {players[match['first']].name}.")

    while match["status"] == "playing":
        mover = players[match["turn"]]
        match = mover.get(f"/matches/{match['id']}")  # only its own player sees a hand
        card = secrets.choice(match["seats"][match["you"]]["hand"])
        sector = secrets.choice([sector for sector, spot in enumerate(match["board"]) if spot is None])
        move = {"card": card["code"], "sector": sector, "ply": match["ply"]}
        match = mover.post(f"/matches/{match['id']}/moves", move)
        print_move(match, players)

    print(f"\n{players[match['result']['winner']].name} wins {max(match['score'])}:{min(match['score'])}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="http://127.0.0.1:8000", help="default: %(default)s")
    address = parser.parse_args().server
    main(address if "://" in address else f"http://{address}")
