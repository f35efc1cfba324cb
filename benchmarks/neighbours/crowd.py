"""What the neighbours do. Each returns a count of what it got, and raises `Broken` at an answer that is not allowed."""

import http.client
import json
import random
import re
import secrets
import select
import socket
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import combinations, islice
from typing import NamedTuple, TypeVar

from ..attempts import PATIENCE, Answer, Broken
from ..servers import call
from .client import Client
from .files import worst_files

PASSWORD = "nine sectors, one lot"
LARGE_FILE = "/static/drf_spectacular_sidecar/redoc/bundles/redoc.standalone.js.map"  # 3.9 MB
MATCHES_EACH = 3
EXPORT_PATIENCE = 4  # an export is read this many times longer than the others go on

T = TypeVar("T")


class Sizes(NamedTuple):
    sign_ins: int = 30
    exports: int = 8
    duels: int = 5000
    hard_matches: int = 30
    advice: int = 20
    pipelined_megabytes: int = 15
    non_readers: int = 40
    uploads: int = 4
    seconds: int = 8


class Crowd:
    def __init__(self, site: Mapping[str, str], sizes: Sizes) -> None:
        self._sizes, self._files = sizes, worst_files()
        self._accounts = call(site, "neighbours.accounts.create_accounts", sizes.sign_ins, PASSWORD, sizes.duels)

    def sign_in(self, port: int) -> Counter[str]:
        def one(name: str) -> list[str]:
            answer = Client(port).ask("/auth/login", {"username": name, "password": PASSWORD})
            return ["signed in" if answer.status == 200 else _refusal(answer)]

        got = _at_once(one, self._accounts["members"])
        if not got["signed in"]:
            raise Broken(f"Nobody could sign in: {dict(got)}")
        return got

    def export(self, port: int) -> Counter[str]:
        """Every second one hangs up without waiting for the answer's end."""
        deadline = time.monotonic() + EXPORT_PATIENCE * self._sizes.seconds

        def one(number: int) -> list[str]:
            time.sleep(0.2 if number else 0)  # so that one which reads to the end is among those served
            with closing(_connect(port)) as connection:
                connection.request("GET", "/api/v1/me/export", headers=Client(port, self._accounts["veteran"]).headers)
                if number % 2 and not select.select([connection.sock], [], [], 1)[0]:
                    return ["hung up"]
                if (response := connection.getresponse()).status != 200:
                    return [_refusal(_answer(response))]
                size, tail = 0, b""
                while piece := response.read(2**18):
                    size, tail = size + len(piece), (tail + piece[-8:])[-8:]
                    if number % 2:
                        return ["hung up"]
                    if time.monotonic() > deadline:
                        return ["still coming"]
                if not tail.rstrip().endswith(b"}"):
                    raise Broken(f"An export broke off after {size} bytes")
                return [f"whole ({size / 2**20:.0f} MB)"]

        return _at_once(one, range(self._sizes.exports))

    def play_hard_bots(self, port: int) -> Counter[str]:
        deadline, total = time.monotonic() + self._sizes.seconds, self._sizes.hard_matches

        def one(count: int) -> list[str]:
            guest, terms = Client.guest(port), {"opponent": "bot", "level": "hard", "format": "duel"}
            answers = [guest.ask("/matches", terms) for _ in range(count)]
            got = ["begun" if answer.status == 201 else _refusal(answer) for answer in answers]
            matches = [answer.body for answer in answers if answer.status == 201]
            while matches and time.monotonic() < deadline:
                time.sleep(0.5)
                matches = [match for match in map(guest.look, matches) if match["status"] == "playing"]
                for match in matches:
                    if match["turn"] == match["you"]:
                        guest.move(match)
                        got.append("moves")
            for match in matches:
                guest.resign(match)
            return got

        return _at_once(one, [min(MATCHES_EACH, total - begun) for begun in range(0, total, MATCHES_EACH)])

    def ask_for_advice(self, port: int) -> Counter[str]:
        """One guest, on hands that all differ, so that no answer serves twice."""
        guest = Client.guest(port)
        for _ in range(2):  # ten cards make 252 hands
            guest.request(f"/boosters/{guest.request('/boosters', {})['id']}/open", {})
        selectable = guest.request("/collection")["selectable"]
        choices = islice(combinations(random.sample(selectable, len(selectable)), 5), self._sizes.advice)
        hands = [guest.request("/hands", {"name": "To ask about", "cards": cards})["id"] for cards in choices]
        deadline = time.monotonic() + self._sizes.seconds

        def one(hand: str) -> list[str]:
            while (answer := guest.ask(f"/hands/{hand}/advice")).status == 202:
                if time.monotonic() > deadline:
                    return ["still computing"]
                time.sleep(int(answer.headers["Retry-After"]))
            return ["advised" if answer.status == 200 else _refusal(answer)]

        return _at_once(one, hands)

    def pipeline(self, port: int) -> Counter[str]:
        """Sends as fast as the server takes it, and reads the answers. The server may close the connection."""
        request, deadline = _get("/healthz"), time.monotonic() + self._sizes.seconds
        count = self._sizes.pipelined_megabytes * 2**20 // len(request)
        unsent, answered = memoryview(request * count), 0
        with socket.create_connection(("127.0.0.1", port)) as connection, suppress(ConnectionError):
            connection.setblocking(False)
            while answered < count and time.monotonic() < deadline:
                readable, writable, _ = select.select([connection], [connection] if unsent else [], [], 0.1)
                if writable:
                    unsent = unsent[connection.send(unsent[: 2**20]) :]
                if readable:
                    if not (piece := connection.recv(2**20)):
                        break
                    if other := re.search(rb"HTTP/1.1 (?!200|429|503)\d{3}", piece):
                        raise Broken(f"A pipelined request got {other[0].decode()}")
                    answered += piece.count(b"HTTP/1.1 ")
                    time.sleep(0.01)  # reading in batches leaves the processor to the server
        return Counter({"sent": count - len(unsent) // len(request), "answered": answered})

    def never_read(self, port: int) -> Counter[str]:
        got: Counter[str] = Counter()
        with ExitStack() as cleanup:
            connections = [cleanup.enter_context(socket.socket()) for _ in range(self._sizes.non_readers)]
            for connection in connections:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                connection.settimeout(PATIENCE / 2)
                connection.connect(("127.0.0.1", port))
                connection.sendall(_get(LARGE_FILE))
            time.sleep(self._sizes.seconds)
            for connection in connections:
                try:
                    with closing(http.client.HTTPResponse(connection)) as response:
                        response.begin()
                        got["begun" if response.status == 200 else _refusal(_answer(response))] += 1
                except ConnectionError:
                    got["dropped"] += 1
        return got

    def upload(self, port: int) -> Counter[str]:
        token, boundary = secrets.token_hex(16), secrets.token_hex()
        headers = Client(port).headers | {
            "Cookie": f"sessionid={self._accounts['curator']}; csrftoken={token}",
            "X-CSRFToken": token,
            "Content-Type": f"multipart/form-data; boundary={boundary}",
        }
        got: Counter[str] = Counter()
        for name, content in islice(self._files.items(), self._sizes.uploads):
            page, field = ("upload", "pictures") if name.endswith(".png") else ("import", "sheet")
            head = f'--{boundary}\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n'
            body = head.encode() + content + f"\r\n--{boundary}--\r\n".encode()
            with closing(_connect(port)) as connection:
                connection.request("POST", f"/admin/catalog/draftcard/{page}/", body, headers)
                response = connection.getresponse()
                if response.status == 200:  # a page that asks for a file again is a refusal, with its reasons
                    got["turned down" if b'type="file"' in response.read() else "taken"] += 1
                elif response.headers.get("Location", "").endswith("/review/"):
                    got["taken"] += 1
                else:
                    got[_refusal(_answer(response))] += 1
        return got


NEIGHBOURS: dict[str, Callable[[Crowd, int], Counter[str]]] = {
    "sign-ins": Crowd.sign_in,
    "exports": Crowd.export,
    "hard-matches": Crowd.play_hard_bots,
    "advice": Crowd.ask_for_advice,
    "pipelining": Crowd.pipeline,
    "not-reading": Crowd.never_read,
    "uploads": Crowd.upload,
}


def _at_once(work: Callable[[T], list[str]], items: Iterable[T]) -> Counter[str]:
    items = list(items)
    with ThreadPoolExecutor(len(items)) as threads:
        return Counter(outcome for outcomes in threads.map(work, items) for outcome in outcomes)


def _connect(port: int) -> http.client.HTTPConnection:
    return http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE / 2)


def _get(path: str) -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()


def _answer(response: http.client.HTTPResponse) -> Answer:
    content = response.read()
    try:
        return Answer(response.status, json.loads(content), response.headers)
    except ValueError:
        raise Broken(f"A neighbour got {response.status} with {content[:200]!r}") from None


def _refusal(answer: Answer) -> str:
    if not answer.asks_to_wait:
        raise Broken(f"A neighbour got {answer.body}, with Retry-After: {answer.headers['Retry-After']}")
    return f"`{answer.body['code']}`"
