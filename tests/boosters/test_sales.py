from datetime import datetime, timedelta

import pytest

from boosters.models import Booster, Sale
from boosters.offers import lowest_price
from collection.wallet.actions import set_economy
from tests.support.audit import faults
from tests.support.clock import Clock
from tests.support.factories import SaleFactory
from tests.support.sets import release_set

HOUR = timedelta(hours=1)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def shown(player, card_set="base"):
    """The price, the regular price and the sale's end, on which the shop and the list of sets must agree."""
    offer = player.get(f"/shop?set={card_set}").ok["booster"]
    listed = next(each for each in player.get("/sets").ok["results"] if each["code"] == card_set)
    price, regular, end = (offer[name] for name in ("price", "regular_price", "sale_ends_at"))
    assert (listed["price"], listed["regular_price"], listed["sale_ends_at"]) == (price, regular, end)
    return price, regular, end and datetime.fromisoformat(end)


def test_a_sale_holds_from_its_start_up_to_its_end_with_nothing_running(ivan, clock):
    sale = SaleFactory(starts_at=clock.now + HOUR)
    instant = timedelta(microseconds=1)

    seen = []
    for clock.now in (sale.starts_at - instant, sale.starts_at, sale.ends_at - instant, sale.ends_at):
        seen.append(shown(ivan))

    assert seen == [(100, 100, None), (75, 100, sale.ends_at), (75, 100, sale.ends_at), (100, 100, None)]


def test_a_sale_is_for_one_set_follows_its_regular_price_and_rounds_down(ivan):
    release_set("winter", price=50)
    sale = SaleFactory(card_set_id="winter")
    assert (shown(ivan, "winter"), shown(ivan)) == ((37, 50, sale.ends_at), (100, 100, None))

    sale = SaleFactory()
    set_economy(booster_price=10**9)
    assert shown(ivan) == (750_000_000, 10**9, sale.ends_at)
    set_economy(booster_price=0)
    assert shown(ivan) == (0, 0, None)


def test_of_sales_that_overlap_the_largest_applies_and_then_the_next(ivan, clock):
    week = SaleFactory(percent=10, ends_at=clock.now + 168 * HOUR)
    SaleFactory(percent=50, ends_at=clock.now + HOUR)
    evening = SaleFactory(percent=50, ends_at=clock.now + 3 * HOUR)

    assert shown(ivan) == (50, 100, evening.ends_at)
    clock.now = evening.ends_at
    assert shown(ivan) == (90, 100, week.ends_at)


@pytest.mark.parametrize("sent", [75, 90, 100, None])
def test_whoever_agreed_to_the_price_before_the_sale_gets_the_discount(ivan, sent):
    SaleFactory()

    assert ivan.post("/boosters", {"price": sent}).ok["price"] == 75
    assert ivan.balance == 225


@pytest.mark.parametrize("sent", [0, 74, 101])
def test_a_price_that_was_never_on_offer_is_refused(ivan, sent):
    SaleFactory()

    refused = ivan.post("/boosters", {"price": sent})

    assert (refused.code, refused.body["price"], ivan.balance) == ("price_changed", 75, 300)


def test_after_the_end_the_sale_price_is_refused_but_a_retry_keeps_its_booster(ivan, clock):
    sale = SaleFactory(ends_at=clock.now + HOUR)
    bought = ivan.post("/boosters", {"price": 75}, idempotency_key="first").ok
    clock.now = sale.ends_at

    refused = ivan.post("/boosters", {"price": 75})

    assert (refused.code, refused.body["price"]) == ("price_changed", 100)
    assert ivan.post("/boosters", {"price": 75}, idempotency_key="first").ok == bought
    assert ivan.balance == 225


def test_a_booster_keeps_both_prices_and_the_audit_agrees_when_the_sale_is_gone(ivan):
    for percent in (25, 100):
        SaleFactory(percent=percent)
        ivan.open_booster()
    Sale.objects.all().delete()
    ivan.open_booster()

    prices = Booster.objects.order_by("number").values_list("price", "regular_price")
    assert list(prices) == [(75, 100), (0, 100), (100, None)]
    assert ivan.balance == 125
    assert faults() == []


def test_the_lowest_price_counts_running_and_scheduled_sales_of_that_set(game, clock):
    release_set("winter", price=50)
    SaleFactory(percent=90, starts_at=clock.now - HOUR, ends_at=clock.now)
    assert lowest_price("base", clock.now) == 100
    SaleFactory(percent=10)
    assert lowest_price("base", clock.now) == 90
    SaleFactory(percent=40, starts_at=clock.now + 1000 * HOUR)
    assert (lowest_price("base", clock.now), lowest_price("winter", clock.now)) == (60, 50)
