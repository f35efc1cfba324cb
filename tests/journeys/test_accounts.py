from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.client import fetch
from tests.support.factories import PASSWORD
from tests.support.sites import wait_for


def guess_invites(*clients, times):
    """The statuses of so many wrong codes, sent in parallel through the clients in turn."""
    with ThreadPoolExecutor(20) as pool:
        return Counter(pool.map(lambda turn: clients[turn % len(clients)].get("/invites/0000").status, range(times)))


def test_a_forgotten_password_is_reset_by_the_link_on_the_console(either_backend):
    server = either_backend.serve()
    stranger = server.client()
    stranger.post("/auth/register", {"username": "Иван", "password": PASSWORD, "email": "ivan@example.com"})

    stranger.post("/auth/password-reset", {"email": "ivan@example.com"}, accept_language="ru")

    token = either_backend.processes[0].wait_for_output(r"Иван\n\S+/#/reset/(\S+)\n")[1]
    session = stranger.post("/auth/password-reset/confirm", {"token": token, "password": "a brand new one"}).ok
    assert server.client(session["token"]).delete("/me", {"password": "a brand new one"}).status == 204


@pytest.mark.parametrize("mishap", ["freeze", "kill"])
def test_two_servers_share_exact_limits_and_outlive_redis(redis, site, mishap):
    site.env |= {"REDIS_URL": redis.url, "MORIGARD_RATE_LIMITS": "on"}
    one, two = site.serve(), site.serve()
    ivan, maria = one.register("ivan"), one.register("maria")
    ivan_elsewhere = two.client(ivan.token)

    assert guess_invites(ivan, ivan_elsewhere, times=100) == {404: 20, 429: 80}

    getattr(redis, mishap)()
    assert maria.post("/boosters").status == 201
    assert guess_invites(maria, times=60) == {404: 20, 429: 40}
    assert one.output.count("counts its own rate limits") == 1

    if mishap == "freeze":
        redis.thaw()
    else:
        redis.start()
    # The other server knows nothing of her guesses. Once Redis is back, the first forgets them too.
    wait_for(lambda: maria.get("/invites/0000").status == 404)


def test_a_header_that_only_looks_like_the_proxys_is_not_believed(site):
    site.env |= {"MORIGARD_RATE_LIMITS": "on", "MORIGARD_PROXY_COUNT": "1"}
    url = f"{site.serve().url}/api/v1/auth/password-reset/confirm"

    def guess(address, look_alike):
        headers = {"X-Forwarded-For": address, "X_Forwarded_For": look_alike}
        return fetch(url, "POST", b'{"token": "made-up", "password": "a brand new one"}', headers)[0]

    assert [guess("192.0.2.1", f"198.51.100.{number}") for number in range(21)] == [404] * 20 + [429]
    assert guess("192.0.2.2", "192.0.2.1") == 404
