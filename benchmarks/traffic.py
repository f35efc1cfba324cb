"""How many bytes one duel costs a client: `python -m benchmarks.traffic`.

The client follows the API's manual. It takes a seat, keeps a stream open, sends its own moves, and fetches the match
after each of the opponent's. The bytes are those that reach its sockets, headers included.
"""

import gzip
import json
import random
import socket
import statistics
from typing import Any, NamedTuple

from .servers import sandbox

DUELS = 20
# What the client asks for: its Accept-Encoding, and its query.
CLIENTS = {"Nothing": ("identity", ""), "gzip": ("gzip", ""), "gzip and no lore": ("gzip", "?lore=false")}


class Traffic(NamedTuple):
    bodies: int
    total: int


class Connection:
    def __init__(self, port: int, headers: dict[str, str]) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.reader, self.headers = self.socket.makefile("rb"), {"Host": "127.0.0.1", **headers}
        self.bodies = self.total = 0

    def send(self, path: str, body: dict[str, Any] | None = None) -> None:
        content = b"" if body is None else json.dumps(body).encode()
        lines = [f"{'GET' if body is None else 'POST'} /api/v1{path} HTTP/1.1", f"Content-Length: {len(content)}"]
        lines += [f"{name}: {value}" for name, value in self.headers.items()]
        self.socket.sendall("\r\n".join([*lines, "", ""]).encode() + content)

    def read_until(self, ending: bytes) -> bytes:
        received = b""
        while ending not in received:
            if not (line := self.reader.readline()):
                raise ConnectionError(received)
            received += line
        self.total += len(received)
        return received

    def ask(self, path: str, body: dict[str, Any] | None = None) -> Any:
        self.send(path, body)
        status, *lines = self.read_until(b"\r\n\r\n").decode().strip().lower().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        content = self.reader.read(int(headers["content-length"]))
        if not status.startswith("http/1.1 2"):
            raise AssertionError(content)
        self.bodies += len(content)
        self.total += len(content)
        return json.loads(gzip.decompress(content) if "content-encoding" in headers else content)


def duel(port: int, headers: dict[str, str], query: str, chance: random.Random) -> Traffic:
    """The traffic of the player who joins."""
    tokens = [Connection(port, {}).ask("/auth/guest", {})["token"] for _ in range(2)]
    host, player, stream = (Connection(port, headers | {"Authorization": f"Bearer {tokens[n]}"}) for n in (0, 1, 1))
    stream.send("/events")
    stream.read_until(b"\r\n\r\n")
    invite = host.ask("/matches", {"opponent": "invite", "format": "duel"})
    match, path = player.ask("/matches/join", {"invite_code": invite["invite_code"]}), f"/matches/{invite['id']}"
    while match["status"] == "playing":
        mover = (host, player)[match["turn"]]
        seen = match if mover is player else host.ask(path)
        card = chance.choice(seen["seats"][seen["you"]]["hand"])
        sector = chance.choice([sector for sector, placed in enumerate(seen["board"]) if placed is None])
        moved = mover.ask(f"{path}/moves{query}", {"card": card["code"], "sector": sector, "ply": seen["ply"]})
        stream.read_until(f'"version": {moved["version"]}}}'.encode())
        match = moved if mover is player else player.ask(path + query)
    for connection in (host, player, stream):
        connection.socket.shutdown(socket.SHUT_RDWR)
    return Traffic(player.bodies, player.total + stream.total)


def main() -> None:
    print("| Language | Asks for | Bodies, KB | All that arrives, KB | The largest, KB |\n" + "|---" * 5 + "|")
    with sandbox() as scratch:
        server = scratch.serve(scratch.site("embedded"))
        for language, name in (("en", "English"), ("ru", "Russian")):
            for client, (encoding, query) in CLIENTS.items():
                headers, chance = {"Accept-Language": language, "Accept-Encoding": encoding}, random.Random(1)
                bodies, totals = zip(*(duel(server.port, headers, query, chance) for _ in range(DUELS)), strict=True)
                figures = (statistics.median(bodies), statistics.median(totals), max(totals))
                cells = [name, client, *(f"{each / 1000:.1f}" for each in figures)]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
