"""`retry_key`: a request that carries a password is sent again after its answer was lost."""

from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils import timezone
from knox.models import AuthToken

from collection.accounts.models import Player
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, PlayerFactory

KEY, OTHER_KEY = "3f9c01ab52de77a0", "52de77a03f9c01ab"
NEW = "five cards, four sides"


def sender(client, path, **body):
    return lambda **changes: client.post(path, {**body, "retry_key": KEY, **changes})


@pytest.fixture(params=["sign-up", "upgrade", "log-in", "reset"])
def send(request, game):
    """Sends a request that gives Иван a token."""
    if request.param in ("sign-up", "upgrade"):
        client = Client(PlayerFactory(guest=True) if request.param == "upgrade" else None)
        return sender(client, "/auth/register", username="Иван", password=PASSWORD)
    player = PlayerFactory(username="Иван")
    if request.param == "log-in":
        return sender(Client(), "/auth/login", username="Иван", password=PASSWORD)
    link = f"{player.pk.hex}-{default_token_generator.make_token(player)}"
    return sender(Client(), "/auth/password-reset/confirm", token=link, password=NEW)


def test_a_retry_gets_the_same_session_and_nothing_secret_is_stored(send):
    first = send()
    tokens = AuthToken.objects.count()

    again = send()

    assert (again.status, again.body) == (first.status, first.ok)
    assert Client(token=again.body["token"]).get("/me").ok["username"] == "Иван"
    assert (Player.objects.count(), AuthToken.objects.count()) == (1, tokens)
    stored = str(everything_stored())
    assert [secret for secret in (first.body["token"], KEY, PASSWORD, NEW) if secret in stored] == []


def test_retries_that_arrive_at_once_get_one_session(committing, send):
    assert len({answer.ok["token"] for answer in at_once(*[send] * 4)}) == 1


def test_the_session_is_given_again_only_for_both_the_key_and_the_password(send):
    token = send().ok["token"]

    assert send(password="a wrong guess").status >= 400
    assert send(retry_key=OTHER_KEY).body.get("token") != token


def test_a_retry_does_not_bring_back_a_token_that_was_ended(send):
    client = Client(token=send().ok["token"])
    client.post("/auth/logout")

    assert send().body.get("token") != client.token
    assert client.get("/me").code == "unauthenticated"


def test_a_banned_player_gets_no_session_by_a_retry(send):
    send()
    Player.objects.update(banned_at=timezone.now())

    assert send().status >= 400


def test_a_key_is_known_for_a_day_and_forgotten_after_two(send, monkeypatch):
    token, now = send().ok["token"], timezone.now()

    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(hours=23))
    assert send().ok["token"] == token
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=2))
    assert send().body.get("token") != token


def test_a_key_that_is_too_short_to_be_random_is_refused(stranger):
    answer = stranger.post("/auth/login", {"username": "Иван", "password": PASSWORD, "retry_key": "1"})

    assert list(answer.body["errors"]) == ["retry_key"]


def test_a_retried_change_of_password_succeeds_and_changes_nothing(ivan):
    change = sender(ivan, "/me/password", password=PASSWORD, new_password=NEW)
    assert change().status == 204
    phone = Client(ivan.player)
    before = everything_stored()

    assert change().status == 204

    assert everything_stored() == before
    assert change(retry_key=OTHER_KEY).code == change(new_password=NEW + "!").code == "bad_credentials"
    assert sender(phone, "/me/password", password=PASSWORD, new_password=NEW)().code == "bad_credentials"


def test_a_change_of_password_and_its_retry_at_once_both_succeed(committing, ivan):
    change = sender(ivan, "/me/password", password=PASSWORD, new_password=NEW)

    assert [answer.status for answer in at_once(change, change)] == [204, 204]
