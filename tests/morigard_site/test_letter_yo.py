"""Е and ё are one letter wherever a name or a code is typed."""

from importlib import import_module

import pytest
from django.apps import apps

from collection.accounts.audit import audit_names
from collection.accounts.lookalikes import lookalike_key
from collection.accounts.models import Player
from collection.wallet.promo.models import PromoCode
from tests.support.backoffice import PLAYERS, Staff
from tests.support.client import Browser, Client
from tests.support.factories import PASSWORD, PlayerFactory, PromoCodeFactory

CODES = "/admin/promo/promocode/"


def logs_in_as(name):
    return Client(token=Client().post("/auth/login", {"username": name, "password": PASSWORD}).ok["token"]).get("/me")


def redeem(player, typed):
    return player.post("/promo-codes/redeem", {"code": typed})


def found(staff, page, term):
    return sorted(map(str, staff.get(page, {"q": term}).context["cl"].result_list))


@pytest.mark.parametrize(("stored", "typed"), [("Пётр", "петр"), ("Петр", "ПЁТР"), ("Петр", "пе\u0308тр")])
def test_a_name_is_found_and_is_taken_with_either_letter(game, stored, typed):
    owner = Staff()
    PlayerFactory(username=stored, staff=True)

    assert found(owner, PLAYERS, typed) == found(owner, PLAYERS, typed[:-1]) == [stored]
    assert logs_in_as(typed).ok["username"] == stored
    assert Browser().post("/admin/login/", {"username": typed, "password": PASSWORD}).status_code == 302
    assert Client().post("/auth/register", {"username": typed, "password": PASSWORD}).code == "name_taken"


@pytest.mark.parametrize(("stored", "typed"), [("ЁЛКА", "елка"), ("ЕЛКА", "ёлка")])
def test_a_code_is_redeemed_found_and_taken_with_either_letter(ivan, stored, typed):
    owner = Staff()
    PromoCodeFactory(code=stored, amount=5)

    assert redeem(ivan, typed).ok["amount"] == 5
    assert redeem(ivan, stored).code == "already_redeemed"
    assert found(owner, CODES, typed[:2]) == [stored]
    assert "could not tell" in owner.post(f"{CODES}add/", {"code": typed, "amount": 1}).text


@pytest.fixture
def upgraded(game):
    """Rows with the keys that release 1.0.0 gave them, after the migration."""
    for name in ("Пётр", "Петр", "Алёна"):
        Player.objects.filter(pk=PlayerFactory().pk).update(
            username=name, name_key=name.lower(), lookalike_key=lookalike_key(name)
        )
    for amount, code in enumerate(("ЁЛКА", "ЕЛКА", "ЛЁД"), 1):
        PromoCode.objects.filter(pk=PromoCodeFactory(amount=amount).pk).update(code=code, key=code.lower())
    import_module("morigard_site.migrations.0003_fold_yo").fold_keys(apps, None)


def test_stored_names_that_differ_only_so_each_keep_their_account(upgraded):
    for player in Player.objects.all():
        player.email = "new@example.com"
        player.save()

    assert [logs_in_as(name).ok["username"] for name in ("пётр", "петр", "алена")] == ["Пётр", "Петр", "Алёна"]
    assert found(Staff(), PLAYERS, "петр") == ["Петр", "Пётр"]
    assert Client().post("/auth/register", {"username": "ПЁТР", "password": PASSWORD}).code == "name_taken"
    assert list(audit_names()) == []


def test_stored_codes_that_differ_only_so_are_each_edited_and_redeemed(upgraded, ivan):
    owner = Staff()
    for code in PromoCode.objects.all():
        assert owner.post(f"{CODES}{code.pk}/change/", {"code": code.code, "amount": code.amount + 10}).url == CODES

    assert [redeem(ivan, typed).ok["amount"] for typed in ("ёлка", "елка", "лед")] == [11, 12, 13]
    assert found(owner, CODES, "елка") == ["ЁЛКА", "ЕЛКА"]
