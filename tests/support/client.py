"""A client of the API. `Client` calls Django in this process; `RemoteClient` calls a real server."""

import json
import urllib.error
import urllib.request
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django import test

from collection.accounts.tokens import issue_token
from tests.support.contract import check_answer


class Answer(NamedTuple):
    status: int
    body: Any
    headers: Any

    @property
    def code(self):
        """The problem's code, or the status of an answer that is no problem."""
        return self.body["code"] if self.status >= 400 else self.status

    @property
    def ok(self):
        assert self.status < 300, self.body
        return self.body


def id_of(thing):
    """Of something as the API showed it, or of a row from a factory."""
    return thing["id"] if isinstance(thing, dict) else str(thing.pk)


class BaseClient:
    token = None

    def get(self, path, **headers):
        return self.request("GET", path, None, **headers)

    def post(self, path, body=None, **headers):
        return self.request("POST", path, body, **headers)

    def patch(self, path, body, **headers):
        return self.request("PATCH", path, body, **headers)

    def delete(self, path, body=None, **headers):
        return self.request("DELETE", path, body, **headers)

    def request(self, method, path, body=None, **headers):
        """`body` is sent as JSON, unless it is bytes already. `path` may be a whole URL, as `next` is."""
        url = urlsplit(path if path.startswith("http") else f"/api/v1{path}")
        headers = {name.replace("_", "-").title(): value for name, value in headers.items()}
        headers.setdefault("Content-Type", "application/json")
        if self.token:
            headers.setdefault("Authorization", f"Bearer {self.token}")
        content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        status, received, content = self._send(method, url.path + "?" * bool(url.query) + url.query, content, headers)
        answer = Answer(status, json.loads(content) if content else None, received)
        check_answer(method, url.path, status, received.get("Content-Type"), answer.body)
        return answer

    def everything(self, path):
        """All the pages of a list."""
        results = []
        while path:
            page = self.get(path).ok
            results += page["results"]
            path = page["next"]
        return results

    @property
    def balance(self):
        return self.get("/wallet").ok["balance"]

    @property
    def commitment(self):
        return self.get("/me").ok["next_commitment"]

    def open_booster(self, set=None, **draw_input):
        sealed = self.post("/boosters", set and {"set": set}).ok
        return self.post(f"/boosters/{sealed['id']}/open", draw_input).ok

    def save_hand(self, set=None):
        """Open a booster and save its cards as a hand."""
        cards = [card["code"] for card in self.open_booster(set)["cards"]]
        return self.post("/hands", {"name": "From a booster", "cards": cards}).ok


@cache
def _handler():
    return test.Client().handler


class Browser(test.Client):
    """Django's test client. All share a handler, because loading the middleware lists every static file."""

    def __init__(self):
        super().__init__()
        self.handler = _handler()


class Client(BaseClient):
    def __init__(self, player=None, token=None):
        self.player = player
        self.token = token or (player and issue_token(player))

    def _send(self, method, target, content, headers):
        content_type = headers.pop("Content-Type")
        response = Browser().generic(method, target, content, content_type, headers=headers)
        return response.status_code, response.headers, response.getvalue()


class RemoteClient(BaseClient):
    def __init__(self, url, token=None):
        self.url, self.token = url, token

    def _send(self, method, target, content, headers):
        return fetch(self.url + target, method, content or None, headers)


def fetch(url, method="GET", content=None, headers=()):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, content, dict(headers), method=method), timeout=60)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()
