from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import count

import pytest
from django.utils import timezone

from collection.wallet.promo.models import PromoCode, Redemption
from collection.wallet.promo.personal_data import export
from tests.support.backoffice import Staff, question_on, say_yes
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.database import at_once, everything_stored, failing_write
from tests.support.factories import PlayerFactory, PromoCodeFactory

CODES = "/admin/promo/promocode/"


@pytest.fixture
def code(game):
    return PromoCodeFactory(code="Первый Snow", amount=150, cap=3)


def redeem(player, typed="Первый Snow"):
    return player.post("/promo-codes/redeem", {"code": typed})


@pytest.mark.parametrize("typed", ["ПЕРВЫЙ SNOW", "  первыйsnow\n", "пер вый\xa0\u200bSnow", "первыи\u0306 ｓｎｏｗ"])
def test_a_code_is_redeemed_once_however_it_is_typed(ivan, code, typed):
    assert redeem(ivan, typed).ok == {"amount": 150, "balance": 450}
    assert redeem(ivan).code == "already_redeemed"
    causes = [(entry["reason"], entry["promo_code"]) for entry in ivan.everything("/wallet/entries")]
    assert causes == [("promo", "Первый Snow"), ("welcome", None)]
    assert [(each["code"], each["amount"]) for each in export(ivan.player)["promo_codes"]] == [("Первый Snow", 150)]


def test_an_unknown_or_expired_code_is_not_found_and_a_guest_must_register(ivan, maria, code):
    PromoCode.objects.update(expires_at=timezone.now() + timedelta(hours=1))
    assert redeem(maria).status == 200
    assert redeem(Client(PlayerFactory(guest=True))).code == "registration_required"
    PromoCode.objects.update(expires_at=timezone.now())

    assert {redeem(ivan).code, redeem(ivan, "second snow").code} == {"not_found"}


def test_a_code_works_from_its_start_which_must_come_before_its_expiry(ivan, monkeypatch):
    clock, owner = Clock(monkeypatch), Staff()
    tomorrow = (clock.now + timedelta(days=1)).date()
    form = {"code": "Thaw", "amount": 5, "starts_at_0": tomorrow, "starts_at_1": "00:00"}

    backwards = owner.post(f"{CODES}add/", form | {"expires_at_0": tomorrow, "expires_at_1": "00:00"})
    owner.post(f"{CODES}add/", form)

    assert "A code must expire after it starts." in backwards.text
    assert redeem(ivan, "thaw").code == "not_found"
    clock.now = PromoCode.objects.get().starts_at
    assert redeem(ivan, "thaw").ok["amount"] == 5


def test_the_cap_is_exact_under_parallel_use(committing, code):
    players = [Client(PlayerFactory(coins=0)) for _ in range(12)]

    answers = at_once(*[partial(redeem, player) for player in players])

    assert Counter(answer.code for answer in answers) == {200: 3, "not_found": 9}
    assert sum(player.balance for player in players) == 450


def test_one_player_ten_times_at_once_gets_it_once(committing, ivan, code):
    answers = at_once(*[partial(redeem, ivan)] * 10)

    assert Counter(answer.code for answer in answers) == {200: 1, "already_redeemed": 9}
    assert ivan.balance == 450


def test_a_failure_at_any_write_uses_nothing_up(ivan, code):
    before = everything_stored()
    for number in count():
        with failing_write(number) as failed:
            redeem(ivan)
        if not failed:
            break
        assert everything_stored() == before
    assert (number, ivan.balance) == (3, 450)


def test_the_admin_makes_codes_but_no_twin_and_deletes_no_used_one(ivan, code):
    owner = Staff()

    assert "could not tell" in owner.post(f"{CODES}add/", {"code": "первыйSNOW", "amount": 1}).text
    assert owner.post(f"{CODES}add/", {"code": "Thaw", "amount": 5}).status_code == 302
    assert redeem(ivan, "thaw").ok["amount"] == 5

    assert list(owner.get(CODES, {"q": "ПЕРВ"}).context["cl"].result_list) == [code]
    used = Redemption.objects.get().promo_code
    assert owner.post(f"{CODES}{used.pk}/delete/", {"post": "yes"}).status_code == 403
    assert owner.post(f"{CODES}{code.pk}/delete/", {"post": "yes"}).status_code == 302


def test_a_code_sent_many_times_at_once_is_added_once(committing):
    owner = Staff()
    form = owner.form(f"{CODES}add/", "promocode_form") | {"code": "Thaw", "amount": 5}
    assert owner.post(f"{CODES}add/", form | {"amount": "many"}).status_code == 200

    answers = at_once(*[lambda: owner.post(f"{CODES}add/", form).status_code] * 4)

    assert (answers, PromoCode.objects.count()) == ([302] * 4, 1)
    assert "done already" in owner.post(f"{CODES}add/", form, follow=True).text


def test_a_slip_in_a_code_that_is_in_use_asks_first_and_the_history_keeps_it(ivan, maria, code):
    owner, page = Staff(), f"{CODES}{code.pk}/change/"
    redeem(ivan)

    asked = owner.post(page, owner.form(page, "promocode_form") | {"amount": 1500})

    assert question_on(asked)[1:3] == ["Coins: 150 → 1500", "Players who can still redeem it: 2."]
    assert PromoCode.objects.get().amount == 150
    say_yes(asked)
    assert redeem(maria).ok["amount"] == 1500
    assert "Coins: 150 → 1500" in owner.read(f"{CODES}{code.pk}/history/")


def test_deleting_codes_in_bulk_names_a_used_one_without_listing_its_uses(ivan, maria, code):
    for player in (ivan, maria):
        assert redeem(player, code.code).ok

    page = Staff().post(CODES, {"action": "delete_selected", "_selected_action": code.pk, "post": "yes"})

    assert page.context["protected"] == [f"Uses of promo codes: {code}"]
    assert PromoCode.objects.filter(pk=code.pk).exists()


def test_no_cap_is_taken_that_postgresql_could_not_hold(game):
    page = Staff().post(f"{CODES}add/", {"code": "Thaw", "amount": 5, "cap": 9_999_999_999})

    assert (page.status_code, PromoCode.objects.count()) == (200, 0)
