import asyncio
import json
import threading

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.http import JsonResponse

from morigard_site.runtime import bodies, bridge, pools

OUTSIDE_THE_API = ("/healthz", "/admin", "/static")


class SlowDjango(WSGIHandler):
    """Holds each request's thread until told to answer, unless its path is in `free`."""

    free = ()

    def __init__(self):
        self.begun, self.may_answer, self.paths = threading.Event(), threading.Event(), []

    def get_response(self, request):
        self.paths.append(request.path.removeprefix("/api/v1"))
        if request.path in self.free:
            return JsonResponse({"code": "free"})
        self.begun.set()
        assert self.may_answer.wait(60)
        return JsonResponse({"code": "answered"})


@pytest.fixture
def django(db, monkeypatch):
    monkeypatch.setattr(pools, "GAME_THREADS", 1)
    yield (slow := SlowDjango())
    slow.may_answer.set()


def ask(application, path, method="POST", **headers):
    """Returns a task whose result is the answer's JSON. No request body is ever sent, even if one is announced."""
    scope = {
        "method": method,
        "path": path if path.startswith(OUTSIDE_THE_API) else f"/api/v1{path}",
        "query_string": b"",
        "http_version": "1.1",
        "scheme": "http",
    }
    scope |= {"server": ("localhost", 80), "client": None}
    scope["headers"] = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]

    async def exchange():
        sent = asyncio.Queue()
        await application(scope, asyncio.Event().wait, sent.put)
        _start, body = sent.get_nowait(), sent.get_nowait()
        return json.loads(body["body"])

    return asyncio.create_task(exchange())


def test_a_body_that_stops_coming_is_malformed(django, monkeypatch):
    monkeypatch.setattr(bodies, "SILENCE_SECONDS", 0)

    async def main():
        return await ask(bridge.Bridge(django), "/", content_length="2", accept_language="ru")

    answer = asyncio.run(main())

    assert (answer["code"], answer["detail"]) == ("malformed", "Тело запроса пришло не полностью.")


def test_requests_cut_off_by_a_stopping_server_are_unavailable(django):
    async def main():
        application = bridge.Bridge(django)
        requests = [ask(application, "/sending", content_length="2"), ask(application, "/running")]
        await asyncio.to_thread(django.begun.wait, 60)
        for request in requests:
            request.cancel()
        return await asyncio.gather(*requests)

    assert [answer["code"] for answer in asyncio.run(main())] == ["unavailable"] * 2


def test_a_request_that_finds_no_thread_in_time_is_unavailable_and_never_runs(django, monkeypatch):
    async def main():
        application = bridge.Bridge(django)
        first = ask(application, "/first")
        await asyncio.to_thread(django.begun.wait, 60)
        with monkeypatch.context() as patch:
            patch.setattr(bridge, "MAX_WAIT_SECONDS", 0)
            second = await ask(application, "/second")
        django.may_answer.set()
        return await first, second, await ask(application, "/third")

    assert [answer["code"] for answer in asyncio.run(main())] == ["answered", "unavailable", "answered"]
    assert django.paths == ["/first", "/third"]


def test_django_announces_the_start_and_the_end_of_a_request(django):
    signals = []

    def note(signal, **kwargs):
        signals.append(signal)

    async def main():
        return await ask(bridge.Bridge(django), "/")

    django.may_answer.set()
    request_started.connect(note)
    request_finished.connect(note)

    assert asyncio.run(main()) == {"code": "answered"}
    assert signals == [request_started, request_finished]


def test_a_burst_of_requests_waits_and_is_not_refused(django):
    async def main():
        application = bridge.Bridge(django)
        requests = [ask(application, "/") for _ in range(1500)]
        await asyncio.to_thread(django.begun.wait, 60)
        django.may_answer.set()
        return await asyncio.gather(*requests)

    assert {answer["code"] for answer in asyncio.run(main())} == {"answered"}


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/auth/login"),
        ("POST", "/auth/register/"),
        ("DELETE", "/me"),
        ("HEAD", "/me/export"),
        ("POST", "/payments"),
        ("POST", "/webhooks/yookassa"),
        ("POST", "/admin/login/"),
        ("POST", "/admin/catalog/draftcard/import/"),
        ("GET", "/static/client/main.js"),
    ],
)
def test_slow_work_of_any_amount_holds_up_neither_a_move_nor_liveness(django, method, path):
    django.free = ("/api/v1/me", "/healthz") if path != "/me" else ("/api/v1/wallet", "/healthz")

    async def main():
        application = bridge.Bridge(django)
        slow = [ask(application, path, method) for _ in range(30)]
        await asyncio.to_thread(django.begun.wait, 60)
        quick = [await ask(application, free.removeprefix("/api/v1"), "GET") for free in django.free]
        django.may_answer.set()
        await asyncio.gather(*slow)
        return quick

    assert asyncio.run(main()) == [{"code": "free"}] * 2


def test_liveness_answers_while_every_game_thread_hangs(django):
    django.free = ("/healthz",)

    async def main():
        application = bridge.Bridge(django)
        hanging = ask(application, "/wallet")
        await asyncio.to_thread(django.begun.wait, 60)
        alive = await ask(application, "/healthz", "GET")
        django.may_answer.set()
        return alive, await hanging

    assert [answer["code"] for answer in asyncio.run(main())] == ["free", "answered"]


def test_a_player_with_many_requests_waits_behind_only_their_own(django):
    async def main():
        application = bridge.Bridge(django)
        requests = [ask(application, "/greedy", authorization="Bearer a") for _ in range(50)]
        requests.append(ask(application, "/modest", authorization="Bearer b"))
        await asyncio.to_thread(django.begun.wait, 60)
        django.may_answer.set()
        await asyncio.gather(*requests)

    asyncio.run(main())

    assert django.paths.index("/modest") <= 2
