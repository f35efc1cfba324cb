"""Every route, as a stranger, as another player and as a banned one. The routes come from the OpenAPI document."""

import json
import re
import uuid

import pytest
from django import test
from django.urls import get_resolver

from collection.accounts.bans import ban
from tests.support.client import Client
from tests.support.contract import operations
from tests.support.database import everything_stored, without_database
from tests.support.factories import (
    PASSWORD,
    BoosterFactory,
    HandFactory,
    InviteFactory,
    MatchFactory,
    MessageFactory,
    PaymentFactory,
    PlayerFactory,
)
from tests.support.integrations import server
from tests.support.providers.paying import connected
from tests.support.providers.stripe import Stripe
from tests.support.urls import patterns

# Written out, so that a route cannot become public by an oversight.
PUBLIC = {
    "begin_authorization",
    "check_reset_link",
    "enter_as_guest",
    "exchange_code",
    "get_cards",
    "get_profile",
    "get_invite",
    "get_replay",
    "get_replay_analysis",
    "get_sets",
    "get_sign_in_providers",
    "get_site",
    "list_seasons",
    "list_leaders",
    "issue_nonce",
    "log_in",
    "notify_stripe",
    "notify_yookassa",
    "register",
    "request_password_reset",
    "reset_password",
    "sign_in_with_oidc",
    "sign_in_with_telegram",
    "try_move",
}
# Whoever has been given the code is meant to see these.
BY_CODE = {"get_invite", "get_profile", "get_replay", "get_replay_analysis"}
# All that a banned player may still use.
OWN_DATA = {"erase_me", "export_me"}


class Route:
    def __init__(self, method, path, operation):
        self.method, self.path, self.name = method, path.removeprefix("/api/v1"), operation["operationId"]
        self.security = operation.get("security", [{}])
        examples = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("examples", {})
        self.body = next((example["value"] for example in examples.values()), None)

    def ids_among(self, belongings):
        return belongings[self.path.partition("/{")[0]] if "{" in self.path else [""]

    def call(self, client, id="", **headers):
        return client.request(self.method, re.sub(r"{\w+}", id, self.path), self.body, **headers)


ROUTES = [Route(*operation) for operation in operations()]
PRIVATE = [route for route in ROUTES if route.name not in PUBLIC]
OPERATORS = [route for route in ROUTES if route.path.startswith("/operator/")]
PLAYERS = [route for route in PRIVATE if route not in OPERATORS]
BY_ID = [route for route in ROUTES if "{" in route.path and route.name not in BY_CODE]


@pytest.fixture
def belongings(ivan, maria):
    """Иван's, by the route that they are under."""
    with connected(Stripe()) as stripe:
        finished = MatchFactory(host=ivan.player, guest=maria.player, resigned_by=maria.player)
        waiting = InviteFactory(host=ivan.player)
        pest = PlayerFactory()
        ivan.post("/blocks", {"username": pest.username})
        yield {
            "/me/tokens": [token["id"] for token in ivan.everything("/me/tokens")],
            "/hands": [str(HandFactory(player=ivan.player).pk)],
            "/boosters": [
                str(BoosterFactory(player=ivan.player, opened=True).pk),
                str(BoosterFactory(player=ivan.player).pk),
            ],
            "/payments": [str(PaymentFactory(player=ivan.player, provider=stripe).pk)],
            "/matches": [str(waiting.pk), str(MatchFactory(host=ivan.player, guest=maria.player).pk), str(finished.pk)],
            "/inbox": [str(MessageFactory(player=ivan.player, coins=5).uuid)],
            "/challenges": [maria.post("/challenges", {"username": "Иван"}).ok["id"]],
            "/blocks": [str(pest.pk)],
            "/players": [str(ivan.player.pk)],
            "/invites": [waiting.invite_code],
            "/replays": [ivan.post(f"/matches/{finished.pk}/share").ok["code"]],
        }


def walk(routes, client, belongings, **headers):
    return {(each.name, id): each.call(client, id, **headers) for each in routes for id in each.ids_among(belongings)}


def other_than(code, answers):
    assert answers
    return {request: answer.code for request, answer in answers.items() if answer.code != code}


def test_the_document_has_every_route_and_says_which_need_no_token():
    served = {
        (method, re.sub(r"<\w+:(\w+)>", r"{\1}", pattern.removeprefix("api/v1")))
        for pattern, view in patterns(get_resolver())
        if pattern.startswith("api/v1/")
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE")
        if hasattr(view.view_class, method.lower())
    }

    assert served == {(route.method, route.path) for route in ROUTES}
    assert {route.name for route in ROUTES if {} in route.security} == PUBLIC


@pytest.mark.parametrize("headers", [{}, {"authorization": "Bearer made-up"}, {"idempotency_key": "k"}], ids=str)
def test_a_stranger_is_let_into_no_private_route(stranger, belongings, headers):
    before = everything_stored()

    assert other_than("unauthenticated", walk(PRIVATE, stranger, belongings, **headers)) == {}
    assert everything_stored() == before


def test_a_stranger_is_let_into_every_public_route(stranger, belongings):
    answers = walk([route for route in ROUTES if route.name in PUBLIC], stranger, belongings)

    assert {name for (name, _), answer in answers.items() if answer.code != "unauthenticated"} == PUBLIC


def test_a_server_key_opens_no_route_of_a_players(belongings):
    takes_a_token = [route for route in ROUTES if {"token": []} in route.security]
    # As a log-in does, these ignore whatever is not a live token.
    takes_a_token = [route for route in takes_a_token if not route.name.startswith("sign_in_with")]
    shop, before = server(), everything_stored()

    assert set(takes_a_token) >= set(PLAYERS)
    assert other_than("unauthenticated", walk(takes_a_token, shop, belongings)) == {}
    assert everything_stored() == before


def test_the_operators_routes_open_to_a_server_key_and_to_no_token(ivan):
    holders = [ivan, Client(PlayerFactory(superuser=True)), Client(PlayerFactory(guest=True))]
    shop, before = server(), everything_stored()

    assert [route for route in ROUTES if {"server_key": []} in route.security] == OPERATORS
    for holder in holders:
        assert other_than("unauthenticated", walk(OPERATORS, holder, {})) == {}
    assert everything_stored() == before
    assert [route.call(shop).code for route in OPERATORS] == [200, "not_found"]  # the example names no real player


def test_to_another_player_what_is_not_theirs_looks_like_what_does_not_exist(rich, belongings):
    before = everything_stored()

    answers = walk(BY_ID, rich, belongings)

    assert other_than("not_found", answers) == {}
    assert everything_stored() == before
    unknown = {route.name: route.call(rich, str(uuid.uuid4())).body for route in BY_ID}
    assert [name for (name, _), answer in answers.items() if answer.body != unknown[name]] == []


def test_the_owner_finds_all_that_others_do_not(ivan, belongings):
    """Or the test above could pass on ids that are simply wrong."""
    for route in sorted(BY_ID, key=lambda route: (route.name == "revoke_token", route.method == "DELETE")):
        assert {route.call(ivan, id).code for id in route.ids_among(belongings)} != {"not_found"}, route.name


def test_another_player_reads_nothing_of_the_owners_in_any_list(ivan, rich, belongings):
    reads = [route for route in ROUTES if route.method == "GET" and "{" not in route.path]
    reads = [route for route in reads if route.name != "stream_events"]  # not JSON

    def seen_by(client):
        text = json.dumps([route.call(client).body for route in reads])
        return {kind for kind, ids in belongings.items() for id in ids if id in text}

    assert seen_by(rich) == set()
    assert seen_by(ivan) >= set(belongings) - {"/replays"}


def test_another_player_cannot_bring_the_owners_hand_to_a_match(rich, maria, belongings):
    hand = {"hand": belongings["/hands"][0], "mode": "extended"}
    finished = MatchFactory(host=rich.player, guest=maria.player, mode="extended", resigned_by=rich.player)
    invite = InviteFactory(host=maria.player, mode="extended")
    before = everything_stored()

    answers = [rich.post("/matches", {"opponent": kind, **hand}) for kind in ("invite", "bot", "queue")]
    answers += [rich.post("/matches/join", {"invite_code": invite.invite_code, **hand})]
    answers += [rich.post(f"/matches/{finished.pk}/rematch", hand)]

    assert [answer.code for answer in answers] == ["not_found"] * 5
    assert everything_stored() == before


def test_a_banned_player_is_told_so_everywhere_and_changes_nothing(ivan, belongings):
    ivan.post("/matches", {"opponent": "invite"}, idempotency_key="used")
    ban(ivan.player, "cheating", staff=PlayerFactory(superuser=True))
    routes = [route for route in PLAYERS if route.name not in OWN_DATA]
    routes += [route for route in ROUTES if route.name == "register"]
    before = everything_stored()

    assert other_than("banned", walk(routes, ivan, belongings)) == {}
    assert other_than("banned", walk(routes, ivan, belongings, idempotency_key="used")) == {}
    assert Client().post("/auth/login", {"username": "Иван", "password": PASSWORD}).code == "banned"
    assert everything_stored() == before


def test_the_token_from_a_banned_players_log_in_opens_no_other_route(ivan, belongings):
    ban(ivan.player, "cheating", staff=None)
    refusal = Client().post("/auth/login", {"username": "Иван", "password": PASSWORD}).body
    routes = [route for route in PLAYERS if route.name not in OWN_DATA]

    assert other_than("unauthenticated", walk(routes, Client(token=refusal["data_token"]), belongings)) == {}


def test_without_the_database_every_private_route_is_unavailable_until_it_is_back(ivan, belongings):
    with without_database():
        assert other_than("unavailable", walk(PRIVATE, ivan, belongings, idempotency_key="k")) == {}

    assert ivan.post("/matches", {"opponent": "invite"}, idempotency_key="k").status == 201


@pytest.mark.parametrize("who", ["stranger", "player", "banned superuser"])
def test_no_page_of_the_admin_opens_to_anyone_but_staff(game, who):
    browser, boss = test.Client(), PlayerFactory(superuser=True)
    if who == "player":
        browser.force_login(PlayerFactory())
    elif who == "banned superuser":
        browser.force_login(fallen := PlayerFactory(superuser=True))
        ban(fallen, "cheating", staff=boss)
    fillings = {r"<uuid:\w+>": str(boss.pk), r"\(\?P<app_label>.*\)": "accounts", r"\(\?P<.*\)|<[\w:]+>": "1"}
    pages = {f"/{pattern}" for pattern, _ in patterns(get_resolver()) if pattern.startswith("admin/")}
    for parameter, value in fillings.items():
        pages = {re.sub(parameter, value, page) for page in pages}
    pages -= {"/admin/login/", "/admin/logout/"}
    before = everything_stored()

    sent_to = {(page, call(page).get("Location", "")) for page in pages for call in (browser.get, browser.post)}

    assert len(pages) > 50
    assert [page for page, location in sent_to if not location.startswith("/admin/login/")] == []
    assert everything_stored() == before
