from datetime import timedelta

import pytest
from django.utils import timezone
from knox.models import AuthToken

from collection.accounts.models import Player
from tests.support.client import Client
from tests.support.database import everything_stored
from tests.support.factories import PASSWORD


def log_in(username, password=PASSWORD):
    return Client().post("/auth/login", {"username": username, "password": password})


def test_logging_out_ends_only_that_token(ivan):
    phone = Client(token=log_in("Иван").ok["token"])

    assert phone.post("/auth/logout").status == 204
    assert phone.get("/me").code == "unauthenticated"
    assert ivan.get("/me").status == 200


def test_a_wrong_name_and_a_wrong_password_look_alike(ivan):
    assert log_in("Иван", "a wrong guess").body == log_in("nobody").body
    assert log_in("nobody").code == "bad_credentials"


def test_an_address_typed_as_the_name_gets_a_hint_that_tells_nothing_of_its_owner(ivan):
    Player.objects.update(email="ivan@example.com")

    refusal = log_in("ivan@example.com").body

    assert (refusal["code"], refusal) == ("bad_credentials", log_in("nobody@example.com").body)
    assert refusal["detail"].startswith("Log in with your name, not your e-mail address.")


def test_an_ended_token_can_be_told_from_an_erased_account_s(ivan):
    phone = Client(ivan.player)
    phone.post("/auth/logout")
    assert phone.get("/me").body["token_ended"]

    ivan.delete("/me", {"password": PASSWORD})
    assert "token_ended" not in ivan.get("/me").body


def test_a_guest_has_no_password_to_guess(stranger):
    name = stranger.post("/auth/guest").ok["player"]["username"]

    assert log_in(name, Player.objects.get().password).code == "bad_credentials"


def test_a_dead_token_does_not_get_in_the_way_of_logging_in(ivan):
    assert Client(token="dead").post("/auth/login", {"username": "Иван", "password": PASSWORD}).status == 200


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer ", "Bearer nonsense", "Bearer \xff\xfe", "Basic YTpi", "a b c"]
)
def test_anything_but_a_live_token_is_unauthenticated(stranger, header):
    answer = stranger.get("/me", authorization=header)

    assert (answer.status, answer.code, answer.headers["WWW-Authenticate"]) == (401, "unauthenticated", "Bearer")


def test_a_token_lasts_90_days_from_its_last_use(ivan):
    AuthToken.objects.update(expiry=timezone.now() + timedelta(minutes=1))
    assert ivan.get("/me").status == 200
    assert (AuthToken.objects.get().expiry - timezone.now()).days == 90

    AuthToken.objects.update(expiry=timezone.now())
    assert ivan.get("/me").code == "unauthenticated"


def test_neither_a_token_nor_a_password_is_stored(ivan):
    ivan.post("/auth/register", {"username": "second", "password": PASSWORD}, idempotency_key="a")
    token = ivan.post("/auth/login", {"username": "Иван", "password": PASSWORD}, idempotency_key="b").ok["token"]

    stored = everything_stored()

    assert stored["core.IdempotencyKey"] == []
    assert token not in str(stored)
    assert PASSWORD not in str(stored)


def test_a_banned_player_is_told_so(ivan):
    Player.objects.update(banned_at=timezone.now())

    assert (ivan.get("/me").status, ivan.get("/me").code, log_in("Иван").code) == (403, "banned", "banned")
    assert log_in("Иван", "a wrong guess").code == "bad_credentials"


def test_staff_made_on_the_command_line_can_play_and_are_welcomed_once(game):
    Player.objects.create_superuser("boss", password=PASSWORD)

    log_in("boss")
    boss = Client(token=log_in("BOSS").ok["token"])

    assert boss.balance == 300
    assert len(boss.open_booster()["cards"]) == 5
