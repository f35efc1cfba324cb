import asyncio
import json
import threading

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.http import JsonResponse

from morigard_site.runtime import bodies, bridge


class SlowDjango(WSGIHandler):
    def __init__(self):
        self.begun, self.may_answer, self.paths = threading.Event(), threading.Event(), []

    def get_response(self, request):
        self.paths.append(request.path)
        self.begun.set()
        assert self.may_answer.wait(60)
        return JsonResponse({"code": "answered"})


@pytest.fixture
def django(db):
    yield (slow := SlowDjango())
    slow.may_answer.set()


def ask(application, path, **headers):
    """A task that ends in the answer's body. The request's own never comes."""
    scope = {"method": "POST", "path": path, "query_string": b"", "http_version": "1.1", "scheme": "http"}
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
        return await ask(bridge.Bridge(django, 1), "/", content_length="2", accept_language="ru")

    answer = asyncio.run(main())

    assert (answer["code"], answer["detail"]) == ("malformed", "Тело запроса пришло не полностью.")


def test_requests_cut_off_by_a_stopping_server_are_unavailable(django):
    async def main():
        application = bridge.Bridge(django, 1)
        requests = [ask(application, "/sending", content_length="2"), ask(application, "/running")]
        await asyncio.to_thread(django.begun.wait, 60)
        for request in requests:
            request.cancel()
        return await asyncio.gather(*requests)

    assert [answer["code"] for answer in asyncio.run(main())] == ["unavailable"] * 2


def test_a_request_that_finds_no_thread_in_time_is_unavailable_and_never_runs(django, monkeypatch):
    async def main():
        application = bridge.Bridge(django, 1)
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
        return await ask(bridge.Bridge(django, 1), "/")

    django.may_answer.set()
    request_started.connect(note)
    request_finished.connect(note)

    assert asyncio.run(main()) == {"code": "answered"}
    assert signals == [request_started, request_finished]


def test_a_burst_of_requests_waits_and_is_not_refused(django):
    async def main():
        application = bridge.Bridge(django, 1)
        requests = [ask(application, "/") for _ in range(1500)]
        await asyncio.to_thread(django.begun.wait, 60)
        django.may_answer.set()
        return await asyncio.gather(*requests)

    assert {answer["code"] for answer in asyncio.run(main())} == {"answered"}
