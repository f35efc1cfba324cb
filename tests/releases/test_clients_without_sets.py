"""A client written for 1.0.0 sends no `set`, and expects the published game also after an expansion is released."""

import json

from collection.core.models import IdempotencyKey
from tests.support.client import Browser
from tests.support.factories import BoosterFactory, HandFactory
from tests.support.playing import play_out, start_match
from tests.support.sets import release_set


def what_it_reads(client):
    answers = {path: client.get(path).ok for path in ("/collection", "/shop", "/boosters", "/hands")}
    return answers | {"/cards": client.get("/cards").ok["results"]}


def test_neither_a_release_nor_its_cards_change_what_it_reads(rich, ivan):
    BoosterFactory.create_batch(11, player=rich.player, opened=True)
    for client in (rich, ivan):
        HandFactory(player=client.player)
    before = [what_it_reads(client) for client in (rich, ivan)]

    release_set("winter", size=20, price=10)
    assert [what_it_reads(client) for client in (rich, ivan)] == before
    for client in (rich, ivan):
        BoosterFactory.create_batch(4, player=client.player, set="winter", opened=True)
    assert [what_it_reads(client) for client in (rich, ivan)] == before

    complete, newcomer = (client.get("/collection?set=all").ok for client in (rich, ivan))
    assert (len(complete["selectable"]), len(newcomer["selectable"])) == (96 + 20, 5 + 20)
    assert [race["divine"] for race in complete["races"].values()] == [True] * 4
    assert [race["divine"] for race in newcomer["races"].values()] == [False] * 4


def test_it_still_gets_92_cards_and_four_gifts_from_twelve_boosters(rich):
    release_set("winter")

    opened = [rich.open_booster() for _ in range(12)]

    assert {card["set"] for booster in opened for card in booster["cards"]} == {"base"}
    assert sum(len(booster["rewards"]) for booster in opened) == 4
    assert len(rich.get("/collection").ok["selectable"]) == 96
    assert rich.post("/boosters").code == "booster_limit"


def test_it_can_check_a_match_against_new_cards(ivan, maria):
    release_set("winter")

    match = play_out([maria, ivan], start_match(maria, ivan, mode="extended", hand=maria.save_hand("winter")["id"]))

    match = ivan.get(f"/matches/{match['id']}").ok
    release = {card["code"]: card for card in ivan.get(f"/cards?version={match['release']}").ok["results"]}
    dealt = [card for hand in match["deals"][0] for card in hand]
    assert [card["set"] for card in dealt] == ["winter"] * 5 + ["base"] * 5
    assert dealt == [release[card["code"]] for card in dealt]
    assert match["proof"]["deck"] == sorted(code for code, card in release.items() if card["tier"] == "starter")


def test_it_can_edit_and_play_a_hand_of_new_cards_that_was_saved_elsewhere(ivan, maria):
    release_set("winter")
    ivan.save_hand("winter")
    own = [card["code"] for card in ivan.open_booster()["cards"]]
    (hand,) = ivan.everything("/hands")

    mixed = ivan.patch(f"/hands/{hand['id']}", {"name": "Mine", "cards": hand["cards"][:3] + own[:2]}).ok

    waiting = ivan.post("/matches", {"opponent": "queue", "mode": "extended", "hand": hand["id"]}).ok
    assert [card["code"] for card in waiting["seats"][0]["hand"]] == mixed["cards"]
    assert maria.post("/hands", {"name": "Not mine", "cards": hand["cards"]}).code == "card_not_selectable"


def test_an_answer_stored_without_a_set_is_replayed_after_a_release(ivan):
    first = ivan.post("/boosters", {"price": 100}, idempotency_key="k").ok
    del first["set"]
    IdempotencyKey.objects.update(answer=json.dumps(first).encode())
    release_set("winter")

    # The usual test client would refuse an answer that lacks a field of today's.
    headers = {"Authorization": f"Bearer {ivan.token}", "Idempotency-Key": "k"}
    retry = Browser().post("/api/v1/boosters", {"price": 100}, content_type="application/json", headers=headers)

    assert (retry.status_code, retry.json(), ivan.balance) == (201, first, 200)
