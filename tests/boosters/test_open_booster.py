import hashlib
from collections import Counter

import pytest

from tests.support.audit import faults
from tests.support.database import at_once, everything_stored
from tests.support.factories import BoosterFactory


def codes(cards):
    return [card["code"] for card in cards]


def test_opening_gives_five_new_cards_and_reveals_the_promised_secret(ivan):
    commitment, missing = ivan.commitment, sorted(ivan.get("/shop").ok["odds"])

    booster = ivan.open_booster(nonce="my-Nonce_1", commitment=commitment)

    (contribution,) = booster["proof"]["contributions"]
    assert booster["status"] == "opened"
    assert hashlib.sha256(bytes.fromhex(contribution["secret"])).hexdigest() == contribution["commitment"] == commitment
    assert contribution["nonce"] == "my-Nonce_1"
    assert codes(booster["proof"]["pool"]) == missing
    assert ivan.commitment != commitment
    collection = ivan.get("/collection").ok
    assert (len(collection["cards"]), collection["boosters_opened"]) == (37, 1)
    assert sorted(collection["selectable"]) == sorted(codes(booster["cards"]))


def test_opening_again_gives_the_same_answer_and_spends_nothing(ivan):
    used = ivan.commitment
    booster = ivan.open_booster(nonce="a")
    before = everything_stored()

    assert ivan.post(f"/boosters/{booster['id']}/open", {"nonce": "b", "commitment": used}).ok == booster
    assert everything_stored() == before


def test_a_stale_commitment_leaves_the_booster_sealed(ivan):
    noted = ivan.commitment
    BoosterFactory(player=ivan.player, opened=True)
    sealed = BoosterFactory(player=ivan.player)
    before = everything_stored()

    assert ivan.post(f"/boosters/{sealed.pk}/open", {"commitment": noted}).code == "stale_commitment"
    assert everything_stored() == before


@pytest.mark.parametrize("nonce", ["x" * 65, "пять", "a b", "a\n", " a", ["a"]])
def test_a_nonce_is_up_to_64_plain_characters(ivan, nonce):
    sealed = BoosterFactory(player=ivan.player)

    assert list(ivan.post(f"/boosters/{sealed.pk}/open", {"nonce": nonce}).body["errors"]) == ["nonce"]


def test_someone_elses_booster_is_not_found(ivan, maria):
    sealed = BoosterFactory(player=ivan.player)

    assert maria.get(f"/boosters/{sealed.pk}").code == "not_found"
    assert maria.post(f"/boosters/{sealed.pk}/open").code == "not_found"
    assert maria.get("/boosters").ok["results"] == []


def test_each_gift_comes_with_the_booster_that_completes_its_race(rich):
    complete = set()

    for number in range(1, 13):
        booster = rich.open_booster()

        collection = rich.get("/collection").ok
        now = {race for race, progress in collection["races"].items() if progress["owned"] == progress["total"] == 23}
        assert {card["race"] for card in booster["rewards"]} == now - complete
        assert all(card["tier"] == "divine" for card in booster["rewards"])
        assert {race for race, progress in collection["races"].items() if progress["divine"]} == now
        assert len(collection["cards"]) == 32 + 5 * number + len(now)
        assert len(collection["selectable"]) == (96 if number == 12 else 5 * number + len(now))
        complete = now

    assert len(complete) == 4
    assert rich.get("/shop").ok["odds"] == {}


def test_the_shop_gives_each_missing_card_its_odds(ivan):
    assert ivan.get("/shop").ok["odds"] == pytest.approx(
        {card["code"]: 5 / 60 for card in ivan.get("/cards").ok["results"] if card["tier"] == "booster"}
    )

    opened = codes(ivan.open_booster()["cards"])

    odds = ivan.get("/shop").ok["odds"]
    assert (len(odds), sum(odds.values())) == (55, pytest.approx(5))
    assert not set(opened) & set(odds)


def test_twelve_boosters_opened_twice_each_at_once_give_every_card_once(committing, rich):
    sealed = [str(BoosterFactory(player=rich.player).pk) for _ in range(12)]

    opened = at_once(*[lambda id=id: rich.post(f"/boosters/{id}/open").ok for id in sealed * 2])

    assert opened[:12] == opened[12:]
    received = Counter(code for booster in opened[:12] for code in codes(booster["cards"] + booster["rewards"]))
    assert (len(received), received.total()) == (64, 64)
    assert faults() == []
