from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from collection.core.staff_log.models import StaffAction
from morigard_site.integrations.models import ServerKey
from morigard_site.integrations.views import ServerKeyThrottle
from morigard_site.management.commands import webhook as webhook_command
from tests.support.client import Client
from tests.support.database import everything_stored, is_write, statements
from tests.support.integrations import grant, server


def run(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def session(shop):
    return shop.post("/operator/sessions", {"external_id": "user-1"})


def test_a_key_is_printed_last_stored_nowhere_and_dead_once_revoked(committing, ivan):
    secret = run("server-key", "create", "Магазин").splitlines()[-1]
    shop = Client(token=secret)

    assert (session(shop).code, grant(ivan, 5, shop=shop).code) == (200, 200)
    listed = run("server-key", "list")
    assert "sessions,grants\tlast used" in listed
    assert secret[12:] not in listed + str(everything_stored())

    assert "Revoked" in run("server-key", "revoke", "Магазин")
    assert (session(shop).code, grant(ivan, 5, shop=shop).code) == ("unauthenticated", "unauthenticated")
    assert "already" in run("server-key", "revoke", "Магазин")
    assert list(map(str, StaffAction.objects.filter(topic="server_key").order_by("pk"))) == ["Added", "Key revoked"]


def test_the_commands_say_what_is_wrong(committing, monkeypatch):
    monkeypatch.setattr(webhook_command, "MAX_AGE_SECONDS", 0)
    first, second = server().key, server().key
    mistakes = {
        ("server-key", "create", " "): "cannot be blank",
        ("server-key", "create", "x" * 61): "at most 60",
        ("server-key", "create", "shop", "--right", "all"): "invalid choice",
        ("server-key", "revoke", "shop"): f"Give an id: {first.pk}, {second.pk}",
        ("server-key", "revoke", "other"): "No key",
        ("webhook", "add", "127.0.0.1/hooks"): "begins with https://",
        ("webhook", "remove", "1"): "No webhook",
    }
    for arguments, complaint in mistakes.items():
        with pytest.raises(CommandError, match=complaint):
            run(*arguments)

    assert run("webhook", "add", "http://127.0.0.1:9/", "--type", "match.ended").splitlines()[-1].startswith("whsec_")
    assert run("webhook", "list").endswith("\thttp://127.0.0.1:9/\tmatch.ended\tworking\n")
    run("webhook", "remove", "http://127.0.0.1:9/")
    assert run("webhook", "list") == "There are no webhooks.\n"


def test_a_key_opens_only_the_routes_of_its_rights(ivan):
    login, till = server("sessions"), server("grants")

    assert (session(login).code, grant(ivan, 5, shop=till).code) == (200, 200)
    refusals = [session(till), grant(ivan, 5, "another", shop=login)]
    assert [(each.status, each.body["right"]) for each in refusals] == [(403, "sessions"), (403, "grants")]
    assert ivan.balance == 305


def test_the_stored_hash_is_no_key(game):
    assert session(Client(token=server().key.digest)).code == "unauthenticated"


def test_the_last_use_is_not_written_by_every_request(ivan):
    shop = server()
    grant(ivan, 5, shop=shop)

    with statements() as run:
        grant(ivan, 5, shop=shop)

    assert ServerKey.objects.get().used_at
    assert not any(map(is_write, run))


def test_each_key_has_a_limit_of_its_own(ivan, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(ServerKeyThrottle, "limit", 2)
    busy, other = server(), server()

    assert [grant(ivan, 5, shop=shop).code for shop in (busy, busy, busy, other)] == [200, 200, "rate_limited", 200]
