"""Listing, buying and opening the boosters of an expansion."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from boosters.actions import BoosterLimit, give_booster
from collection.accounts.models import Player
from collection.cards.holdings import completed_sets
from collection.catalog.actions import freeze_set
from collection.catalog.models import CardSet
from collection.wallet.actions import set_economy
from tests.support.audit import faults
from tests.support.database import at_once, everything_stored
from tests.support.factories import BoosterFactory
from tests.support.sets import prepare_set, release_set

WINTER = {"set": "winter"}


def codes(cards):
    return [card["code"] for card in cards]


@transaction.atomic
def give(player, code):
    card_set = freeze_set(code).sets[code]
    Player.objects.lock(player.pk)
    return give_booster(player, card_set)


def test_a_new_site_lists_the_base_set_at_the_economys_price(stranger):
    set_economy(booster_price=70)

    (base,) = stranger.get("/sets").ok["results"]

    assert base == {
        "code": "base",
        "name": "Base set",
        "cards": 96,
        "boosters": 12,
        "price": 70,
        "regular_price": 70,
        "sale_ends_at": None,
        "on_sale_from": None,
        "on_sale": True,
        "art": None,
    }


def test_released_sets_are_listed_in_the_readers_language(stranger):
    release_set("winter", size=15, price=40, art="ab" * 32)
    prepare_set("spring")

    _base, winter = stranger.get("/sets", accept_language="ru").ok["results"]

    assert (winter["name"], winter["cards"], winter["boosters"], winter["price"]) == ("Набор winter", 15, 3, 40)
    assert winter["art"] == f"/art/{'ab' * 32}.webp"


def test_a_set_in_preparation_is_as_unknown_as_any_other(ivan):
    prepare_set("spring")
    stored = everything_stored()

    for code in ("spring", "nothing", "x" * 500):
        for path in ("/cards", "/collection", "/shop", "/boosters", "/hands/suggestion"):
            assert ivan.get(f"{path}?set={code}").code == "not_found", path
        assert ivan.post("/boosters", {"set": code}).code == "not_found"
    assert ivan.get("/collection?set=%00").code == ivan.get("/shop?set=%00").code == "not_found"
    assert ivan.get("/shop?set=all").code == ivan.post("/boosters", {"set": "all"}).code == "not_found"
    assert len(ivan.get("/cards?set=all").ok["results"]) == 96
    assert everything_stored() == stored


def test_an_expansion_is_collected_at_its_own_price(ivan):
    cards = release_set("winter", size=15, price=40)
    shop = ivan.get("/shop?set=winter").ok
    assert (shop["booster"]["price"], shop["booster"]["left"]) == (40, 3)
    assert sorted(shop["odds"]) == sorted(card.code for card in cards)
    assert sum(shop["odds"].values()) == pytest.approx(5)

    opened = [ivan.open_booster("winter") for _ in range(3)]

    assert sorted(code for booster in opened for code in codes(booster["cards"])) == sorted(shop["odds"])
    assert [(each["set"], len(each["proof"]["pool"]), each["rewards"]) for each in opened] == [
        ("winter", size, []) for size in (15, 10, 5)
    ]
    assert ivan.balance == 300 - 3 * 40
    assert ivan.post("/boosters", WINTER).code == "booster_limit"
    assert ivan.get("/shop").ok["booster"]["left"] == 12
    assert completed_sets(ivan.player) == ["winter"]
    assert faults() == []


def test_an_expansion_may_have_more_than_twelve_boosters(rich):
    release_set("winter", size=120, price=1)

    assert [rich.post("/boosters", WINTER).code for _ in range(25)] == [201] * 24 + ["booster_limit"]


def test_the_collection_is_shown_by_set_or_added_up(ivan):
    release_set("winter")
    release_set("spring")
    base, winter = codes(ivan.open_booster()["cards"]), codes(ivan.open_booster("winter")["cards"])

    alone, whole = ivan.get("/collection?set=winter").ok, ivan.get("/collection?set=all").ok

    assert sorted(alone["cards"]) == sorted(alone["selectable"]) == sorted(winter)
    assert sum(race["total"] for race in alone["races"].values()) == 10
    assert sorted(whole["selectable"]) == sorted(base + winter)
    assert (len(whole["cards"]), whole["boosters_opened"]) == (42, 2)
    assert sum(race["owned"] for race in whole["races"].values()) == 42
    assert [tuple(each.values()) for each in whole["sets"]] == [
        ("base", 37, 92, 1, False),
        ("winter", 5, 10, 1, False),
        ("spring", 0, 10, 0, False),
    ]
    assert completed_sets(ivan.player) == []


def test_boosters_are_listed_by_set_and_by_status(rich):
    release_set("winter")
    bought = [rich.post("/boosters", {"set": code}).ok["id"] for code in ("winter", "base", "base", "winter")]
    rich.post(f"/boosters/{bought[0]}/open")

    def listed(query):
        return [bought.index(booster["id"]) for booster in rich.everything(f"/boosters?limit=1&{query}")]

    assert listed("") == [2, 1]
    assert listed("set=winter") == [3, 0]
    assert listed("set=all") == [3, 2, 1, 0]
    assert listed("set=all&status=sealed") == [3, 2, 1]
    assert listed("set=all&status=opened") == [0]


def test_the_agreed_price_is_held_against_the_sets_own(ivan):
    release_set("winter", price=40)

    refused = ivan.post("/boosters", {**WINTER, "price": 100})

    assert (refused.code, refused.body["price"]) == ("price_changed", 40)


@pytest.mark.parametrize("code", ["base", "winter"])
def test_nothing_is_sold_or_frozen_before_the_start_of_sale(ivan, code):
    release_set("winter")
    card_set = CardSet.objects.filter(pk=code)
    card_set.update(on_sale_from=timezone.now() + timedelta(hours=1))
    (listed,) = (each for each in ivan.get("/sets").ok["results"] if each["code"] == code)

    refused = ivan.post("/boosters", {"set": code})

    assert (refused.status, refused.code, refused.body["on_sale_from"]) == (409, "not_on_sale", listed["on_sale_from"])
    assert not listed["on_sale"]
    assert not card_set.get().frozen
    card_set.update(on_sale_from=timezone.now())
    assert ivan.post("/boosters", {"set": code}).status == 201
    assert list(CardSet.objects.filter(frozen=True)) == [card_set.get()]


def test_a_gift_costs_nothing_and_counts_towards_the_limit(ivan):
    release_set("winter", on_sale_from=timezone.now() + timedelta(days=1))

    gifts = [give(ivan.player, "winter") for _ in range(2)]

    with pytest.raises(BoosterLimit):
        give(ivan.player, "winter")
    assert len(ivan.post(f"/boosters/{gifts[1].pk}/open").ok["cards"]) == 5
    assert (ivan.balance, len(ivan.everything("/wallet/entries"))) == (300, 1)
    # These gifts came with no message, and the audit objects to nothing else.
    assert set(faults()) == {f"booster {gift.pk} was given, but no claim names it" for gift in gifts}


def test_first_purchases_at_once_stop_at_the_sets_last_booster(committing, ivan, maria):
    release_set("winter")

    answers = at_once(*(lambda buyer=buyer: buyer.post("/boosters", WINTER).code for buyer in [ivan, maria] * 3))

    assert sorted(answers, key=str) == [201] * 4 + ["booster_limit"] * 2
    assert ivan.balance == maria.balance == 200


def test_the_export_has_every_set(ivan):
    release_set("winter")
    opened = [BoosterFactory(player=ivan.player, set=code, opened=True) for code in ("winter", "base")]

    export = ivan.get("/me/export").ok

    assert [booster["set"] for booster in export["boosters"]] == ["winter", "base"]
    assert sorted(export["collection"]["selectable"]) == sorted(opened[0].cards + opened[1].cards)
