import pytest

from collection.cards import actions
from tests.support.database import everything_stored
from tests.support.factories import BoosterFactory, HandFactory


def test_a_hand_is_saved_listed_edited_and_deleted(ivan):
    hand = ivan.save_hand()
    path = f"/hands/{hand['id']}"
    others = [card["code"] for card in ivan.open_booster()["cards"]]

    assert ivan.get("/hands").ok == {"results": [hand], "next": None}
    assert ivan.patch(path, {"name": "<b>Углы</b>"}).ok == {**hand, "name": "<b>Углы</b>"}
    assert ivan.patch(path, {"cards": others}).ok == {**hand, "name": "<b>Углы</b>", "cards": others}
    assert ivan.get(path).ok["cards"] == others
    assert ivan.delete(path).status == 204
    assert ivan.get(path).code == "not_found"


def test_nothing_is_selectable_before_the_first_booster(ivan):
    starters = ivan.get("/collection").ok["cards"][:5]

    refused = ivan.post("/hands", {"name": "Early", "cards": starters})

    assert (refused.status, refused.code, refused.body["cards"]) == (422, "card_not_selectable", starters)


def test_the_refusal_names_just_the_cards_that_are_not_selectable(ivan):
    hand = HandFactory(player=ivan.player)
    unowned = min(ivan.get("/shop").ok["odds"])
    cards = [*hand.cards[:2], "zombie", unowned, "no_such_card"]
    before = everything_stored()

    assert ivan.post("/hands", {"name": "Mixed", "cards": cards}).body["cards"] == cards[2:]
    assert ivan.patch(f"/hands/{hand.pk}", {"name": "Mixed", "cards": cards}).body["cards"] == cards[2:]
    assert everything_stored() == before


def test_starters_unlock_with_the_twelfth_booster_opened_not_bought(rich):
    divine = [card["code"] for card in rich.get("/cards").ok["results"] if card["tier"] == "divine"]
    hand = {"name": "Pantheon", "cards": ["zombie", *divine]}
    BoosterFactory.create_batch(11, player=rich.player, opened=True)
    last = BoosterFactory(player=rich.player)

    assert "zombie" in rich.post("/hands", hand).body["cards"]

    rich.post(f"/boosters/{last.pk}/open")

    assert rich.post("/hands", hand).status == 201


@pytest.mark.parametrize("picks", [[], [0, 1, 2, 3], [0, 1, 2, 3, 3], [0, 1, 2, 3, 4, 4]])
def test_a_hand_is_five_different_cards(ivan, picks):
    hand = HandFactory(player=ivan.player)
    cards = [hand.cards[pick] for pick in picks]

    assert list(ivan.post("/hands", {"name": "Odd", "cards": cards}).body["errors"]) == ["cards"]
    assert list(ivan.patch(f"/hands/{hand.pk}", {"cards": cards}).body["errors"]) == ["cards"]


def test_someone_elses_hand_is_not_found(ivan, maria):
    path = f"/hands/{HandFactory(player=ivan.player).pk}"

    assert {maria.get(path).code, maria.patch(path, {"name": "Mine"}).code, maria.delete(path).code} == {"not_found"}


def test_deleting_a_hand_makes_room_at_the_limit(ivan):
    hand = HandFactory(player=ivan.player)
    HandFactory.create_batch(actions.HAND_LIMIT - 1, player=ivan.player, cards=hand.cards)
    another = {"name": "Another", "cards": hand.cards}

    assert ivan.post("/hands", another).code == "hand_limit"

    ivan.delete(f"/hands/{hand.pk}")

    assert ivan.post("/hands", another).status == 201
