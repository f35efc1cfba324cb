import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils import timezone

from collection.accounts.models import Player, ResetRequest
from collection.accounts.tasks import sweep_reset_requests
from tests.support.client import Client
from tests.support.database import at_once, statements
from tests.support.factories import PASSWORD, PlayerFactory

EMAIL = "Ivan@почта.рф"
NEW = "five cards, four sides"


@pytest.fixture
def ivan(game):
    return Client(PlayerFactory(username="Иван", email=EMAIL))


@pytest.fixture
def token(ivan, mailoutbox):
    ask()
    sweep_reset_requests()
    return tokens_in(mailoutbox.pop().body)[0]


def ask(email=EMAIL, **headers):
    return Client().post("/auth/password-reset", {"email": email}, **headers)


def confirm(token, password=NEW):
    return Client().post("/auth/password-reset/confirm", {"token": token, "password": password})


def tokens_in(text):
    return re.findall(r"/#/reset/(\S+)", text)


def test_a_link_sets_the_password_once_and_ends_every_token(ivan, token):
    session = confirm(token).ok

    assert Client(token=session["token"]).get("/me").ok["username"] == "Иван"
    assert ivan.get("/me").code == "unauthenticated"
    assert confirm(token, "yet another password").code == "not_found"
    assert Client().post("/auth/login", {"username": "Иван", "password": NEW}).status == 200


def test_a_link_used_many_times_at_once_works_once(committing, token):
    assert sorted(at_once(*[lambda: confirm(token).status] * 5)) == [200, 404, 404, 404, 404]


def test_a_link_names_its_account_until_it_is_used(ivan, token):
    def check(token):
        return Client().post("/auth/password-reset/check", {"token": token})

    assert check(token).ok == {"id": str(ivan.player.pk), "username": "Иван"}
    assert (check(token[:-1]).code, confirm(token).code, check(token).code) == ("not_found", 200, "not_found")


def test_a_retry_with_its_key_sends_no_second_mail(ivan, mailoutbox):
    for key in ("a" * 16, "a" * 16, "b" * 16):
        assert Client().post("/auth/password-reset", {"email": EMAIL, "retry_key": key}).status == 202
        sweep_reset_requests()

    assert len(mailoutbox) == 2


def test_a_weak_password_does_not_spend_the_link(token):
    assert (confirm(token, "12345678").code, confirm(token).code) == ("invalid", 200)


def test_the_request_is_the_same_work_whoever_has_the_address(ivan, mailoutbox):
    seen = []
    for email in (EMAIL, "nobody@example.com"):
        with statements() as run:
            answer = ask(email)
        seen.append((answer.status, answer.body, dict(answer.headers), run))

    assert seen[0] == seen[1]
    assert (seen[0][0], mailoutbox) == (202, [])
    sweep_reset_requests()
    assert ([mail.to for mail in mailoutbox], ResetRequest.objects.count()) == ([[EMAIL]], 0)


def test_a_shared_address_gets_one_mail_in_the_language_asked(ivan, mailoutbox, settings):
    PlayerFactory(username="Маша", email=EMAIL)

    ask(f" {EMAIL.upper()} ", accept_language="ru")
    sweep_reset_requests()

    (mail,) = mailoutbox
    assert "пароля" in mail.subject
    assert f"Иван\n{settings.PUBLIC_URL}/#/reset/" in mail.body
    assert [confirm(token).ok["player"]["username"] for token in tokens_in(mail.body)] == ["Иван", "Маша"]


def test_a_link_goes_to_no_address_but_its_own_account_s(ivan, mailoutbox):
    PlayerFactory(username="Маша", email=EMAIL.lower())

    ask(EMAIL.lower())
    sweep_reset_requests()

    opened = {
        mail.to[0]: [confirm(each).ok["player"]["username"] for each in tokens_in(mail.body)] for mail in mailoutbox
    }
    assert opened == {EMAIL: ["Иван"], EMAIL.lower(): ["Маша"]}


@pytest.mark.parametrize("change", [{"is_staff": True}, {"is_superuser": True}, {"banned_at": timezone.now()}])
def test_staff_and_the_banned_get_no_link_and_can_use_none(token, mailoutbox, change):
    Player.objects.update(**change)

    assert ask().status == 202
    sweep_reset_requests()

    assert (mailoutbox, confirm(token).code) == ([], "not_found")


def test_a_link_dies_with_the_address_that_it_went_to(ivan, token):
    ivan.post("/me/email", {"password": PASSWORD, "email": "new@example.com"})

    assert confirm(token).code == "not_found"


@pytest.mark.parametrize(("minutes", "code"), [(59, 200), (61, "not_found")])
def test_a_link_lasts_an_hour(token, monkeypatch, minutes, code):
    later = datetime.now() + timedelta(minutes=minutes)  # noqa: DTZ005  (as Django's signer reads the clock)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)

    assert confirm(token).code == code


def test_a_link_opens_no_other_account(token, maria):
    for wrong in (maria.player.pk.hex + token[32:], token[:-1], token[:33], token[:33] + "я-я", "-", "я"):
        assert confirm(wrong).code == "not_found"
