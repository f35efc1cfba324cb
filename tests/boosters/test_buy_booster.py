from collections import Counter
from itertools import count

import pytest

from collection.catalog.models import CardSet
from collection.wallet.actions import set_economy
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.database import at_once, everything_stored, failing_write
from tests.support.factories import PlayerFactory


def test_a_booster_costs_100_and_comes_sealed(ivan):
    bought = ivan.post("/boosters")

    assert bought.status == 201
    assert bought.body | {"id": ""} == {
        "id": "",
        "status": "sealed",
        "set": "base",
        "price": 100,
        "cards": [],
        "rewards": [],
        "proof": None,
    }
    assert ivan.balance == 200
    assert ivan.get("/shop").ok["booster"] == {"price": 100, "regular_price": 100, "sale_ends_at": None, "left": 11}
    assert ivan.get("/collection").ok["boosters_opened"] == 0
    assert ivan.get("/boosters").ok["results"] == [ivan.get(f"/boosters/{bought.body['id']}").ok] == [bought.body]


def test_99_coins_buy_nothing_and_freeze_nothing(game):
    poor = Client(PlayerFactory(coins=99))
    before = everything_stored()

    refused = poor.post("/boosters")

    assert (refused.status, refused.code) == (402, "insufficient_coins")
    assert (refused.body["balance"], refused.body["needed"]) == (99, 100)
    assert everything_stored() == before


def test_the_first_sale_freezes_the_catalog(ivan):
    ivan.post("/boosters")

    assert CardSet.objects.get().frozen


def test_a_player_pays_only_the_price_agreed_to(ivan):
    set_economy(booster_price=150)

    refused = ivan.post("/boosters", {"price": 100})

    assert (refused.code, refused.body["price"], ivan.balance) == ("price_changed", 150, 300)
    assert ivan.post("/boosters", {"price": 150}).ok["price"] == 150
    assert ivan.balance == 150


def test_boosters_can_be_free(ivan):
    set_economy(booster_price=0)

    assert ivan.post("/boosters", {"price": 0}).status == 201
    assert ivan.balance == 300


def test_twelve_is_the_limit_sealed_ones_included(rich):
    assert [rich.post("/boosters").code for _ in range(13)] == [201] * 12 + ["booster_limit"]
    assert rich.balance == 5000 - 1200
    assert rich.get("/shop").ok["booster"]["left"] == 0


def test_coins_for_three_boosters_buy_three_of_twenty_at_once(committing, ivan):
    answers = at_once(*[lambda: ivan.post("/boosters").code] * 20)

    assert Counter(answers) == {201: 3, "insufficient_coins": 17}
    assert ivan.balance == 0
    assert faults() == []


def test_twenty_at_once_stop_at_twelve(committing, rich):
    assert Counter(at_once(*[lambda: rich.post("/boosters").code] * 20)) == {201: 12, "booster_limit": 8}
    assert rich.balance == 3800


@pytest.mark.parametrize("headers", [{}, {"idempotency_key": "k"}])
@pytest.mark.parametrize("step", ["buying", "opening"])
def test_a_failure_at_any_write_leaves_all_of_it_or_none(committing, ivan, step, headers):
    path = "/boosters" if step == "buying" else f"/boosters/{ivan.post('/boosters').ok['id']}/open"
    before = everything_stored()

    for number in count():
        with failing_write(number) as failed:
            answer = ivan.post(path, **headers)
        if not failed:
            break
        assert answer.code == "unavailable"
        assert everything_stored() == before

    assert number >= 2
    assert answer.status in (200, 201)
    assert ivan.balance == 200
    assert faults() == []
