"""Reset mail through a real SMTP server, and the addresses that it cannot carry."""

import re
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from collection.accounts.models import Player, ResetRequest
from collection.accounts.tasks import sweep_reset_requests
from morigard_site import environment
from tests.support import mail
from tests.support.backoffice import PLAYERS, Staff
from tests.support.client import Client
from tests.support.factories import PASSWORD, PlayerFactory

EMAIL = "ivan@example.com"
UNDELIVERABLE = [
    '"a\x0bb"@example.com',
    "=?utf-8?q?someone?=@example.com",
    '"=?utf-8?q?someone?="@example.com',
    '""@example.com',
    "\u212aelvin@example.com",
    "ivan@example.com\uff0cother\uff20example.org",
    "ivan@exa\u2028mple.com",
    "ivan@straße.example",
]


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return mail.make_certificate(tmp_path_factory.mktemp("mail"))


@pytest.fixture
def use_smtp(game, settings, monkeypatch):
    """Sets the site up as MORIGARD_SMTP_URL does."""

    def use_smtp(url):
        monkeypatch.setenv("MORIGARD_SMTP_URL", url)
        for name, value in environment.mail().items():
            setattr(settings, name, value)

    return use_smtp


@pytest.fixture
def smtp(use_smtp):
    with mail.MailServer() as server:
        use_smtp(server.url)
        yield server


def ask(email=EMAIL, **headers):
    assert Client().post("/auth/password-reset", {"email": email}, **headers).status == 202
    sweep_reset_requests()


def sweep_after(minutes):
    ResetRequest.objects.update(due_at=timezone.now(), created_at=timezone.now() - timedelta(minutes=minutes))
    sweep_reset_requests()


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_a_russian_mail_arrives_whole_and_its_link_works(use_smtp, certificate, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    PlayerFactory(username="Иван", email="Ivan@почта.example")
    with mail.MailServer(scheme, None if scheme == "smtp" else certificate) as server:
        use_smtp(server.url)
        ask("Ivan@почта.example", accept_language="ru")

    ((recipients, message),) = server.deliveries
    assert recipients == [message["To"]] == ["Ivan@xn--80a1acny.example"]
    assert "пароля" in message["Subject"]
    (token,) = re.findall(r"Иван\s+\S+/#/reset/(\S+)", message.get_content())
    assert Client().post("/auth/password-reset/confirm", {"token": token, "password": PASSWORD}).status == 200


@pytest.mark.parametrize("fault", ["down", "busy", "greylisting", "wrong password", "untrusted certificate"])
def test_a_mail_that_was_not_taken_is_logged_and_sent_once_later(use_smtp, certificate, monkeypatch, caplog, fault):
    PlayerFactory(email=EMAIL)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    if fault != "untrusted certificate":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    server = mail.MailServer("smtp+tls", certificate)
    server.message_reply = "451 Try later" if fault == "busy" else None
    server.recipient_reply = f"450 <{EMAIL}>: greylisted" if fault == "greylisting" else None
    use_smtp(server.url.replace(mail.PASSWORD, "wrong") if fault == "wrong password" else server.url)
    with ExitStack() as running:
        if fault != "down":
            running.enter_context(server)
        ask()
        assert (server.deliveries, ResetRequest.objects.count()) == ([], 1)
        (warning,) = [record.getMessage() for record in caplog.records if record.name.startswith("collection")]
        assert warning.startswith("The mail server")
        assert EMAIL not in warning

        if fault == "down":
            running.enter_context(server)
        server.message_reply = server.recipient_reply = None
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        use_smtp(server.url)
        sweep_after(minutes=5)

    assert (len(server.deliveries), ResetRequest.objects.count()) == (1, 0)


def test_a_mail_is_given_up_after_an_hour(smtp):
    PlayerFactory(email=EMAIL)
    smtp.message_reply = "451 Try later"
    ask()
    smtp.message_reply = None

    sweep_after(minutes=61)

    assert (smtp.deliveries, ResetRequest.objects.count()) == ([], 0)


def test_an_address_that_the_server_refuses_for_good_is_not_tried_again(smtp, caplog):
    player = PlayerFactory(email=EMAIL)
    smtp.recipient_reply = f"550 <{EMAIL}>: no such user"

    ask()

    assert ResetRequest.objects.count() == 0
    assert f"refused the address of player {player.pk} with code 550" in caplog.text


@pytest.mark.parametrize("address", ["o'brien+cards@example.com", "a=b?c@example.com", '"a,b@c"@example.com'])
def test_an_unusual_address_gets_its_own_mail(smtp, address):
    assert Client().post("/auth/register", {"username": "Иван", "password": PASSWORD, "email": address}).status == 201

    ask(address)

    ((recipients, message),) = smtp.deliveries
    assert recipients == [message["To"]] == [address]


@pytest.mark.parametrize("address", UNDELIVERABLE, ids=ascii)
def test_an_address_that_mail_cannot_carry_is_refused_and_never_written_to(ivan, mailoutbox, address):
    answers = [
        Client().post("/auth/register", {"username": "Пётр", "password": PASSWORD, "email": address}),
        Client().post("/auth/password-reset", {"email": address}),
        ivan.post("/me/email", {"password": PASSWORD, "email": address}),
    ]
    assert [list(answer.body["errors"]) for answer in answers] == [["email"]] * 3

    # As an earlier release could have stored them.
    Player.objects.update(email=address)
    ResetRequest.objects.create(email=address, language="en", due_at=timezone.now())
    sweep_reset_requests()
    assert (mailoutbox, ResetRequest.objects.count()) == ([], 0)


def test_neither_the_admin_nor_a_command_takes_such_an_address(game):
    address, passwords = UNDELIVERABLE[1], {"password1": PASSWORD, "password2": PASSWORD}

    page = Staff().post(f"{PLAYERS}add/", {"username": "clerk", "email": address, **passwords})

    assert "characters that mail cannot carry" in page.text
    with pytest.raises(CommandError, match="mail cannot carry"):
        call_command("createsuperuser", interactive=False, username="chief", email=address)
