import re
import time
import uuid
from collections import Counter
from types import SimpleNamespace

import pytest
from django import test
from django.urls import resolve

from collection.core import counters
from collection.core.throttling import PlayerThrottle
from tests.support.client import Client
from tests.support.contract import operations
from tests.support.database import at_once
from tests.support.factories import PASSWORD, InviteFactory, MatchFactory, PlayerFactory
from tests.support.sites import ROOT

WRONG = "a wrong guess"


@pytest.fixture(autouse=True)
def limits_on(settings):
    settings.RATE_LIMITS = True
    counters.make_counters.cache_clear()


@pytest.fixture
def proxied(settings):
    settings.PROXY_COUNT = 1


def log_in(password=WRONG, username="Иван", **headers):
    return Client().post("/auth/login", {"username": username, "password": password}, **headers)


def use_up_guesses(**headers):
    assert [log_in(**headers).status for _ in range(11)] == [401] * 10 + [429]


def test_of_parallel_guesses_exactly_the_limit_are_tried(committing, ivan):
    def guess_four_times():
        return [log_in().status for _ in range(4)]

    statuses = Counter(status for some in at_once(*[guess_four_times] * 25) for status in some)

    assert statuses == {401: 10, 429: 90}


def test_a_refusal_names_the_limit_and_the_wait(ivan):
    use_up_guesses()

    answer = log_in(PASSWORD)

    assert 0 < answer.body.pop("retry_after") == int(answer.headers["Retry-After"]) <= 600
    assert answer.body == {
        "status": 429,
        "title": "Too Many Requests",
        "code": "rate_limited",
        "detail": "Wrong passwords for one name from one address: the limit is 10 in 10 min. Try again in 10 min.",
        "rule": "sign_in_guesses",
        "limit": 10,
        "period": 600,
    }
    assert "Неверные пароли" in log_in(accept_language="ru").body["detail"]


def test_the_wait_is_true_and_refusals_do_not_lengthen_it(ivan, monkeypatch):
    use_up_guesses()
    then = time.time() + log_in().body["retry_after"]

    monkeypatch.setattr(counters, "time", SimpleNamespace(time=lambda: then - 2))
    assert log_in(PASSWORD).status == 429
    monkeypatch.setattr(counters, "time", SimpleNamespace(time=lambda: then))
    assert log_in(PASSWORD).status == 200


def test_right_passwords_and_codes_use_up_no_guesses(ivan, maria):
    code = InviteFactory(host=ivan.player).invite_code

    assert {log_in(PASSWORD).status for _ in range(11)} == {200}
    assert {maria.get(f"/invites/{code}").status for _ in range(21)} == {200}


def test_a_name_is_one_name_however_it_is_typed_and_whether_or_not_it_exists(ivan):
    use_up_guesses()
    use_up_guesses(username="12345")

    assert {log_in(username=name).status for name in ("ИВАН", " " * 500 + "иван", 12345, "１２３４５")} == {429}


def test_a_stranger_does_not_lock_the_owner_out_but_many_addresses_get_few_guesses(ivan, proxied):
    for _ in range(60):
        log_in(x_forwarded_for="192.0.2.1")
    assert log_in(PASSWORD).status == 200

    for number in range(2, 6):
        use_up_guesses(x_forwarded_for=f"192.0.2.{number}")
    assert log_in(x_forwarded_for="192.0.2.6").body["rule"] == "sign_in_guesses_by_name"
    assert ivan.get("/me").status == 200


def test_one_address_cannot_try_a_password_on_every_name(game):
    assert [log_in(username=f"name{number}").status for number in range(101)] == [401] * 100 + [429]


def test_the_admin_shares_its_guesses_with_the_api(game):
    PlayerFactory(username="Иван", staff=True)

    def sign_in(password):
        return test.Client().post("/admin/login/", {"username": "иван", "password": password})

    assert [sign_in(password).status_code for password in [PASSWORD] + [WRONG] * 9] == [302] + [200] * 9
    assert (log_in().status, log_in().status) == (401, 429)
    refused = sign_in(PASSWORD)
    assert (refused.status_code, "the limit is 10 in 10 min" in refused.text) == (429, True)
    assert int(refused["Retry-After"]) > 0


def test_forwarded_headers_are_ignored_by_default(ivan):
    use_up_guesses()
    Client(ivan.player)

    assert log_in(x_forwarded_for="192.0.2.1").status == 429
    assert ivan.get("/me/tokens?limit=1", x_forwarded_proto="https").ok["next"].startswith("http:")


def test_behind_a_proxy_links_have_the_clients_scheme(ivan, proxied):
    Client(ivan.player)

    assert ivan.get("/me/tokens?limit=1", x_forwarded_proto="https").ok["next"].startswith("https:")


@pytest.mark.parametrize(
    ("proxies", "first", "same", "other"),
    [
        (1, "192.0.2.1", "198.51.100.7, 192.0.2.1", "192.0.2.1, 192.0.2.2"),
        (2, "192.0.2.1, 10.0.0.1", "198.51.100.7,192.0.2.1,10.0.0.2", "192.0.2.2, 10.0.0.1"),
        (1, "192.0.2.1:4711", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        (1, "2001:db8:0:1::1", "[2001:DB8:0:1:ffff::2]:443", "2001:db8:0:2::1"),
        (1, "", "nonsense: \xff", "192.0.2.1"),
    ],
)
def test_behind_proxies_the_address_is_what_the_outermost_one_saw(game, settings, proxies, first, same, other):
    settings.PROXY_COUNT = proxies
    use_up_guesses(x_forwarded_for=first)

    assert (log_in(x_forwarded_for=same).status, log_in(x_forwarded_for=other).status) == (429, 401)


@pytest.mark.parametrize(
    ("method", "path", "body", "most", "rule"),
    [
        ("POST", "/auth/guest", None, 60, "guests"),
        ("POST", "/auth/register", {"username": "twin", "password": PASSWORD}, 100, "sign_ups"),
        ("POST", "/auth/password-reset", {"email": "ivan@example.com"}, 5, "resets"),
        ("POST", "/auth/password-reset/confirm", {"token": "made-up", "password": PASSWORD}, 20, "reset_guesses"),
        ("POST", "/auth/password-reset/check", {"token": "made-up"}, 20, "reset_guesses"),
        ("POST", "/me/password/", {"password": WRONG, "new_password": PASSWORD}, 10, "password_guesses"),
        ("POST", "/me/email", {"password": WRONG, "email": ""}, 10, "password_guesses"),
        ("DELETE", "/me", {"password": WRONG}, 10, "password_guesses"),
        ("GET", "/me/export", None, 10, "exports"),
        ("POST", "/promo-codes/redeem", {"code": "made-up"}, 10, "promo_guesses"),
        ("POST", "/payments", {"pack": "made-up"}, 30, "payments"),
        ("POST", "/matches", {}, 1000, "matches"),
        ("POST", "/webhooks/yookassa", {}, 300, "notifications"),
        ("GET", "/hands/suggestion", None, 300, "advice"),
        ("GET", "/invites/0000", None, 20, "invite_guesses"),
        ("POST", "/matches/join", {"invite_code": "0000"}, 20, "invite_guesses"),
    ],
)
def test_a_route_takes_its_limit_and_no_more(ivan, method, path, body, most, rule):
    *within, past = [ivan.request(method, path, body, idempotency_key="k") for _ in range(most + 1)]

    assert 429 not in {answer.status for answer in within}
    assert past.body["rule"] == rule


@pytest.mark.parametrize(
    ("path", "body", "most"),
    [("/promo-codes/redeem", {"code": "made-up"}, 10), ("/matches/join", {"invite_code": "0"}, 20)],
)
def test_a_spent_key_is_no_way_round_a_limit_on_guesses(rich, path, body, most):
    assert rich.post("/boosters", idempotency_key="spent").status == 201

    assert [rich.post(path, body, idempotency_key="spent").status for _ in range(most + 1)] == [422] * most + [429]


def test_refused_exports_have_a_limit_of_their_own(ivan, monkeypatch):
    monkeypatch.setattr("morigard_site.backoffice.export.CHUNK_BYTES", 1)
    monkeypatch.setattr("morigard_site.backoffice.large_exports.MAX_STREAMED", 0)

    *within, past = [ivan.get("/me/export") for _ in range(31)]

    assert ({answer.status for answer in within}, past.body["rule"]) == ({503}, "refused_exports")


def test_head_is_no_way_round_a_limit(ivan):
    browser = test.Client(headers={"Authorization": f"Bearer {ivan.token}"})

    assert [browser.head("/api/v1/invites/0000").status_code for _ in range(21)] == [404] * 20 + [429]


def test_the_general_limit_is_each_players_own_across_tokens(ivan, maria):
    match = MatchFactory(host=maria.player, guest=ivan.player)
    counters.counters().incr(f"requests:{ivan.player.pk}", PlayerThrottle.period, PlayerThrottle.limit - 1)

    assert ivan.get("/wallet").status == 200
    assert Client(ivan.player).post(f"/matches/{match.pk}/resign").body["rule"] == "requests"
    assert maria.get(f"/matches/{match.pk}").ok["status"] == "playing"


def test_limits_can_be_switched_off(game, settings):
    settings.RATE_LIMITS = False

    assert {log_in().status for _ in range(11)} == {401}


def throttles_on(path):
    return resolve(re.sub(r"{\w+}", str(uuid.uuid4()), path)).func.view_class.throttle_classes


def test_every_route_that_takes_a_token_has_the_general_limit():
    with_token = {path for _, path, operation in operations() if {"token": []} in operation.get("security", [])}

    assert len(with_token) > 30
    assert [path for path in with_token if PlayerThrottle not in throttles_on(path)] == []


def test_the_reference_has_a_429_wherever_there_is_a_limit():
    for _, path, operation in operations():
        assert ("429" in operation["responses"]) == bool(throttles_on(path)), path


def test_reading_and_a_wrong_method_use_up_no_limit_on_writing(ivan):
    assert {ivan.get("/me/email").status for _ in range(31)} == {200}
    assert {ivan.get("/auth/guest").status for _ in range(61)} == {405}

    assert ivan.post("/me/email", {"password": PASSWORD, "email": ""}).status == 200
    assert ivan.post("/auth/guest").status == 201


def test_the_manual_lists_every_limit_as_it_is():
    rows = re.findall(r"^\| `(\w+)` \|.*\| ([\d,]+) in (\d+) min \|$", (ROOT / "docs/limits.md").read_text(), re.M)
    in_use = {throttle for _, path, _ in operations() for throttle in throttles_on(path)}

    assert sorted(rows) == sorted((each.scope, f"{each.limit:,}", str(each.period // 60)) for each in in_use)


def test_a_frozen_redis_is_waited_for_once_and_not_by_every_request(ivan, redis, settings, monkeypatch):
    monkeypatch.setattr(counters, "RETRY_REDIS_SECONDS", 3600)
    monkeypatch.setattr(counters, "redis_client", counters.redis_client.__wrapped__)
    settings.REDIS_URL = redis.url
    asked, ask = [], counters.RedisStorage.incr
    monkeypatch.setattr(counters.RedisStorage, "incr", lambda *question: asked.append(question) or ask(*question))
    redis.freeze()

    use_up_guesses()

    assert (ivan.post("/boosters").status, len(asked)) == (201, 1)
