import copy
import re

import pytest

from tests.support.contract import operations
from tests.support.database import everything_stored
from tests.support.factories import BoosterFactory, HandFactory, MatchFactory
from tests.support.integrations import server
from tests.support.sign_in import BOT_TOKEN, Issuer, provider

UNREADABLE = [b"{", b"[]", b'"text"', b"null", b"\xff\xfe", b'{"a": NaN}', b'{"a": "\\ud800"}', b"price=100"]
UNREADABLE += [b"[" * 30_000, b'{"price":' + b"[" * 1000 + b"]" * 1000 + b"}"]
ODD_VALUES = [
    None,
    True,
    -1,
    2**63,
    10**30,
    1.5,
    1e308,
    "",
    " ",
    "\0",
    "я" * 5000,
    "²",
    [],
    [None],
    [[]],
    {},
    {"a": {}},
]

WITH_BODY = [
    pytest.param(method, path, operation, id=operation["operationId"])
    for method, path, operation in operations()
    if "requestBody" in operation
]


@pytest.fixture(scope="module")
def issuer():
    with Issuer("google") as issuer:
        yield issuer


@pytest.fixture(autouse=True)
def _providers(settings, issuer):
    """Without them, the routes that sign in would not read their bodies."""
    settings.TELEGRAM_BOT_TOKEN, settings.OIDC_PROVIDERS = BOT_TOKEN, [provider(issuer.name, issuer.url)]


@pytest.fixture
def real_path(rich, maria):
    """Fills a documented path in with an id that the player really has."""
    ids = {
        "hands": str(HandFactory(player=rich.player).pk),
        "boosters": str(BoosterFactory(player=rich.player).pk),
        "matches": str(MatchFactory(host=rich.player, guest=maria.player).pk),
    }

    def fill(path):
        path = path.removeprefix("/api/v1")
        return re.sub(r"{\w+}", ids.get(path.split("/")[1], ids["matches"]), path)

    return fill


@pytest.fixture
def caller(rich, path):
    if "/operator/" not in path:
        return rich
    shop = server()
    shop.post("/operator/grants")  # a key's first use is written down, whatever the body
    return shop


def has_no_russian(text):
    return not re.search("[а-я]{2}[ .]", text)


def spoiled(value):
    """The value with each of its parts in turn replaced by each odd one."""
    for key in value if isinstance(value, dict) else range(len(value))[-1:]:
        inner = list(spoiled(value[key])) if isinstance(value[key], dict | list) else []
        for odd in ODD_VALUES + inner:
            changed = copy.copy(value)
            changed[key] = odd
            yield changed


@pytest.mark.parametrize(("method", "path", "operation"), WITH_BODY)
def test_a_body_that_is_no_json_object_is_malformed_and_changes_nothing(caller, real_path, method, path, operation):
    before = everything_stored()

    for body in UNREADABLE:
        assert caller.request(method, real_path(path), body).code == "malformed"
        assert caller.request(method, real_path(path), body, idempotency_key="k").code == "malformed"
    assert everything_stored() == before


@pytest.mark.parametrize(("method", "path", "operation"), WITH_BODY)
def test_no_value_in_any_field_causes_a_500_or_a_message_in_the_wrong_language(
    caller, real_path, method, path, operation
):
    examples = operation["requestBody"]["content"]["application/json"]["examples"].values()

    bodies = [body for example in examples for body in spoiled(example["value"])]

    answers = [caller.request(method, real_path(path), body, accept_language="ru") for body in bodies]

    assert 400 <= max(answer.status for answer in answers) < 500
    assert {
        answer.body["detail"] for answer in answers if answer.status >= 400 and has_no_russian(answer.body["detail"])
    } == set()


def test_a_problem_names_its_cause_in_the_players_language(ivan):
    answer = ivan.post("/boosters", {"price": "dear"}, accept_language="ru")

    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.body == {
        "status": 400,
        "title": "Bad Request",
        "code": "invalid",
        "detail": "price: Введите правильное число.",
        "errors": {"price": ["Введите правильное число."]},
    }
    assert "Цена" in ivan.post("/boosters", {"price": 1}, accept_language="ru").body["detail"]


@pytest.mark.parametrize(
    "path", ["", "/", "/nowhere", "/boosters/1", "/boosters/%00", "/matches/%ff", "/me//", "/me.json"]
)
def test_an_unknown_route_or_id_is_not_found(ivan, path):
    assert ivan.get(path).code == "not_found"


def test_a_wrong_method_is_a_problem_that_lists_the_right_ones(ivan):
    answer = ivan.request("PUT", "/wallet")

    assert (answer.status, answer.code) == (405, "method_not_allowed")
    assert "GET" in answer.headers["Allow"]


def test_a_trailing_slash_is_served_the_same(ivan):
    assert ivan.get("/wallet/").ok == ivan.get("/wallet").ok
    assert ivan.post("/boosters/").status == 201


@pytest.mark.parametrize(
    "content_type",
    ["application/x-www-form-urlencoded", "text/plain", "multipart/form-data", "application/json; charset=nonsense"],
)
def test_json_is_read_whatever_the_headers_call_it(ivan, content_type):
    assert (
        ivan.post("/boosters", b'\xef\xbb\xbf{"price": 1}', content_type=content_type, accept="text/html").code
        == "price_changed"
    )


def test_an_unknown_host_is_refused_with_the_settings_name(ivan):
    assert "MORIGARD_PUBLIC_URL" in ivan.get("/wallet", host="elsewhere.example").body["detail"]


def test_a_flood_of_query_fields_is_malformed(ivan):
    assert ivan.get("/boosters?" + "a=1&" * 2000).code == "malformed"
