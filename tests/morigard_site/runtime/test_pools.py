import queue
import sys
import threading
from functools import partial

import pytest

from morigard_site.runtime.pools import RequestPool, client_address
from tests.support.sites import wait_for


def order_served(requests):
    """Each request is an address and a token. They all arrive while the pool's one thread is busy."""
    pool, served = RequestPool("test", 1, quick=True), []
    started, go, left = threading.Event(), threading.Event(), threading.Semaphore(0)

    def serve(request):
        served.append(request)
        left.release()

    pool.submit("", "", lambda: started.set() or go.wait(60))
    assert started.wait(60)
    for request in requests:
        pool.submit(*request, partial(serve, request))
    go.set()
    assert all(left.acquire(timeout=60) for _ in requests)
    return served


def test_made_up_tokens_give_an_address_no_more_turns():
    flood = [("192.0.2.1", f"made-up-{number}") for number in range(50)]

    assert order_served([*flood, ("192.0.2.2", "honest")]) == [flood[0], ("192.0.2.2", "honest"), *flood[1:]]


def test_players_at_one_address_take_turns():
    busy, quiet = ("192.0.2.1", "busy"), ("192.0.2.1", "quiet")

    assert order_served([busy, busy, busy, quiet]) == [busy, quiet, busy, busy]


def test_threads_take_short_turns_only_while_a_slow_request_runs():
    intervals = queue.SimpleQueue()

    def interval_in(pool):
        pool.submit("", "", lambda: intervals.put(sys.getswitchinterval()))
        return intervals.get(timeout=60)

    assert interval_in(RequestPool("test", 1, quick=True)) == 0.005
    assert interval_in(RequestPool("test", 1)) == 0.001
    wait_for(lambda: sys.getswitchinterval() == 0.005)


@pytest.mark.parametrize(
    ("proxies", "lines", "address"),
    [
        (0, ["198.51.100.7"], "192.0.2.1"),
        (1, ["made up", "198.51.100.7"], "198.51.100.7"),
        (1, ["198.51.100.7:4431"], "198.51.100.7"),
        (2, ["2001:db8::5, 192.0.2.9"], "2001:db8::/64"),
        (1, ["nonsense"], "192.0.2.1"),
    ],
)
def test_turns_go_by_the_address_that_the_rate_limits_use(settings, proxies, lines, address):
    settings.PROXY_COUNT = proxies
    scope = {"client": ("192.0.2.1", 5000), "headers": [(b"x-forwarded-for", line.encode()) for line in lines]}

    assert client_address(scope) == address
