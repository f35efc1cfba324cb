import unicodedata
from collections import Counter

import pytest

from collection.wallet.actions import set_economy
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD


def register(client, username, **more):
    return client.post("/auth/register", {"username": username, "password": PASSWORD, **more})


def enter_as_guest():
    return Client(token=Client().post("/auth/guest").ok["token"])


def test_a_new_player_has_300_coins_and_the_starter_cards(stranger):
    answer = register(stranger, "Иван", email="ivan@example.com")
    ivan = Client(token=answer.body["token"])

    assert answer.status == 201
    assert ivan.get("/me").ok == {**answer.body["player"], "is_guest": False, "next_commitment": ivan.commitment}
    assert answer.body["player"]["username"] == "Иван"
    (entry,) = ivan.get("/wallet/entries").ok["results"]
    assert (entry["amount"], entry["balance_after"], entry["reason"]) == (300, 300, "welcome")
    assert entry["created_at"].endswith("Z")
    collection = ivan.get("/collection").ok
    assert (len(collection["cards"]), collection["selectable"]) == (32, [])
    assert collection["races"]["elves"] == {"owned": 8, "total": 23, "divine": False}


@pytest.mark.parametrize("coins", [0, 1200])
def test_the_welcome_follows_the_economy(game, coins):
    set_economy(welcome_coins=coins)

    assert enter_as_guest().balance == coins


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Иван", "иван"),
        ("Иван", " ИВАН "),
        ("Йож", unicodedata.normalize("NFD", "йож")),
        (unicodedata.normalize("NFD", "Алёна"), "АЛЁНА"),
        ("maria", "ＭＡＲＩＡ"),
        ("Straße", "STRASSE"),
    ],
)
def test_a_name_is_taken_regardless_of_case_and_unicode_form(stranger, taken, wanted):
    player = register(stranger, taken).ok["player"]
    before = everything_stored()

    assert register(stranger, wanted).code == "name_taken"
    assert everything_stored() == before
    assert stranger.post("/auth/login", {"username": wanted, "password": PASSWORD}).ok["player"] == player


def test_one_of_ten_gets_a_name_asked_for_at_once(committing):
    names = ["Иван", "иван"] * 5

    assert Counter(at_once(*[lambda name=name: register(Client(), name).code for name in names])) == {
        201: 1,
        "name_taken": 9,
    }


@pytest.mark.parametrize(
    "name",
    [
        "",
        "я",
        "x" * 41,
        "ﷺ" * 10,
        "<b>bold</b>",
        "two words",
        "a\u200bb",
        "a\u202eb",
        "\u3164\u3164",
        "a\0b",
        "...",
        "ab\ufe0f",
        "x" + "\u0336" * 9,
        None,
    ],
)
def test_a_name_that_could_not_be_shown_or_typed_is_invalid(stranger, name):
    assert list(register(stranger, name).body["errors"]) == ["username"]


def test_an_address_typed_as_the_name_is_refused_as_such(stranger):
    (message,) = register(stranger, "ivan@example.com").body["errors"]["username"]

    assert "cannot be an e-mail address" in message


@pytest.mark.parametrize("password", ["short", "password", "2718281828459", "x" * 257])
def test_a_poor_password_is_invalid(stranger, password):
    assert list(register(stranger, "Иван", password=password).body["errors"]) == ["password"]


@pytest.mark.parametrize("email", ["ivan", "a" * 200 + "@" + "İ" * 40 + ".com"])
def test_an_address_that_cannot_be_kept_is_invalid(stranger, email):
    assert list(register(stranger, "Иван", email=email).body["errors"]) == ["email"]


@pytest.mark.parametrize("name", ["Ян", "राम", "สมศักดิ์", "李雷", "a.b-c_1"])
def test_a_name_may_be_in_any_alphabet(stranger, name):
    assert register(stranger, name).ok["player"]["username"] == name


def test_a_guest_upgrades_and_keeps_everything(game):
    guest = enter_as_guest()
    hand = guest.save_hand()
    before = guest.get("/me").ok

    answer = register(guest, "Иван")

    ivan = Client(token=answer.ok["token"])
    assert before["is_guest"]
    assert ivan.get("/me").ok == guest.get("/me").ok == {**before, "username": "Иван", "is_guest": False}
    assert (ivan.balance, ivan.get("/hands").ok["results"]) == (200, [hand])
    assert Client().post("/auth/login", {"username": "иван", "password": PASSWORD}).ok["player"]["id"] == before["id"]


def test_a_guest_who_asks_for_a_taken_name_stays_a_guest(ivan):
    guest = enter_as_guest()

    assert register(guest, "ИВАН").code == "name_taken"
    assert guest.get("/me").ok["is_guest"]


def test_a_dead_guest_token_is_refused_rather_than_quietly_making_a_new_player(game):
    guest = enter_as_guest()
    guest.post("/auth/logout")

    assert register(guest, "Иван").code == "unauthenticated"


def test_a_registered_players_token_does_not_rename_them(ivan):
    assert register(ivan, "Пётр").ok["player"]["id"] != str(ivan.player.pk)
    assert ivan.get("/me").ok["username"] == "Иван"


def test_upgrading_while_buying_does_not_restore_spent_coins(committing):
    guest = enter_as_guest()

    answers = at_once(lambda: register(guest, "Иван").code, *[lambda: guest.post("/boosters").code] * 3)

    assert answers == [201] * 4
    assert guest.balance == 0
