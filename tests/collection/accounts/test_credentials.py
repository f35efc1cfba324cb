from datetime import timedelta

import pytest
from django.utils import timezone
from knox.models import AuthToken

from collection.accounts.models import Player
from tests.support.backoffice import Staff
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import PASSWORD, PlayerFactory

NEW = "five cards, four sides"
CHANGES = [("/me/password", {"new_password": NEW}), ("/me/email", {"email": "ivan@example.com"})]


def log_in(password):
    return Client().post("/auth/login", {"username": "Иван", "password": password})


def test_a_new_password_ends_the_other_tokens(ivan, maria):
    phone = Client(ivan.player)

    assert ivan.post("/me/password", {"password": PASSWORD, "new_password": NEW}).status == 204

    assert [client.get("/me").code for client in (ivan, phone, maria)] == [200, "unauthenticated", 200]
    assert (log_in(PASSWORD).code, log_in(NEW).code) == ("bad_credentials", 200)


def test_a_password_changed_in_the_admin_ends_the_tokens_too(game):
    boss = Staff()
    phone = Client(boss.player)

    boss.post("/admin/password_change/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})

    assert phone.get("/me").code == "unauthenticated"


def test_of_two_changes_at_once_one_wins_and_shuts_the_other_out(committing, ivan):
    clients = {NEW: ivan, NEW + "!": Client(ivan.player)}

    def change(new):
        return lambda: clients[new].post("/me/password", {"password": PASSWORD, "new_password": new}).status

    statuses = at_once(*map(change, clients))

    assert sorted(statuses) == [204, 401]
    assert [log_in(new).status == 200 for new in clients] == [status == 204 for status in statuses]


def test_a_weak_password_is_refused_by_its_field(ivan):
    answer = ivan.post("/me/password", {"password": PASSWORD, "new_password": "password"})

    assert list(answer.body["errors"]) == ["new_password"]


@pytest.mark.parametrize(("path", "change"), CHANGES)
def test_a_change_needs_the_password_and_a_registered_player(ivan, path, change):
    guest = Client(PlayerFactory(guest=True))
    before = everything_stored()

    assert ivan.post(path, {"password": "a wrong guess", **change}).code == "bad_credentials"
    assert guest.post(path, {"password": PASSWORD, **change}).code == "registration_required"
    assert everything_stored() == before


@pytest.mark.parametrize(("path", "change"), CHANGES)
def test_a_request_with_a_password_is_not_stored(ivan, path, change):
    assert ivan.post(path, {"password": PASSWORD, **change}, idempotency_key="k").status < 300
    assert everything_stored()["core.IdempotencyKey"] == []


@pytest.mark.parametrize(("typed", "stored"), [(" Ivan@ПОЧТА.РФ ", "Ivan@почта.рф"), ("", ""), (None, "")])
def test_an_address_is_changed_or_taken_away(ivan, typed, stored):
    Player.objects.update(email="old@example.com")

    assert ivan.post("/me/email", {"password": PASSWORD, "email": typed}).ok == {"email": stored}
    assert ivan.get("/me/email").ok == {"email": stored}


def test_tokens_are_listed_newest_first_with_nothing_that_would_open_the_account(ivan, maria):
    others = [Client(ivan.player) for _ in range(4)]
    others.pop().post("/auth/logout")

    listed = ivan.everything("/me/tokens?limit=3")

    assert [token["current"] for token in listed] == [False, False, False, True]
    assert not any(client.token[:8] in str(listed).replace("-", "") for client in (ivan, *others))


def test_a_token_tells_when_it_was_last_used(ivan):
    now = timezone.now()
    AuthToken.objects.update(created=now - timedelta(days=30), expiry=now + timedelta(days=80, hours=1))
    phone = Client(ivan.player)

    def last_used():
        return phone.everything("/me/tokens")[1]["last_used_at"]

    assert last_used()[:16] == (now - timedelta(days=10)).isoformat()[:16]
    ivan.get("/me")
    assert last_used()[:16] >= now.isoformat()[:16]


def test_only_its_owner_revokes_a_token(ivan, maria):
    phone = Client(ivan.player)
    path = f"/me/tokens/{ivan.everything('/me/tokens')[0]['id']}"

    assert (maria.delete(path).code, phone.get("/me").code) == ("not_found", 200)
    assert (ivan.delete(path).code, phone.get("/me").code) == (204, "unauthenticated")
    assert (ivan.delete(path).code, len(ivan.everything("/me/tokens"))) == ("not_found", 1)
