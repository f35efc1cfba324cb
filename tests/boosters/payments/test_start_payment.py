import json
from collections import Counter
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from boosters.payments.models import CoinPack, Payment
from boosters.payments.providers import retries
from collection.accounts.models import Player
from morigard_site.backoffice.erasure import erase_player
from tests.support.client import Client
from tests.support.database import at_once
from tests.support.factories import BoosterFactory, PlayerFactory
from tests.support.providers.paying import buy, start, status_of, sweep


def packs(player):
    return player.get("/shop").ok["coin_packs"]


def test_a_site_without_keys_offers_nothing_and_hears_no_notification(ivan, settings):
    CoinPack.objects.create(code="small", provider="stripe", coins=1, amount=100, currency="USD")
    settings.STRIPE_SECRET_KEY = "a key without its webhook secret"

    assert packs(ivan) == []
    assert "pack" in ivan.post("/payments", {"pack": "small"}).body["errors"]
    assert {ivan.post(f"/webhooks/{name}", {}).code for name in ("stripe", "yookassa")} == {"not_found"}


def test_only_packs_on_sale_at_a_configured_provider_are_offered(ivan, stripe):
    CoinPack.objects.create(code="rubles", provider="yookassa", coins=1, amount=100, currency="RUB")
    CoinPack.objects.create(code="old", provider="stripe", coins=1, amount=100, currency="USD", on_sale=False)

    assert packs(ivan) == [
        {"code": "stripe", "coins": 500, "amount": 1000, "currency": "USD", "decimals": 2, "provider": "stripe"}
    ]
    assert {ivan.post("/payments", {"pack": code}).code for code in ("rubles", "old", "none")} == {"invalid"}


@pytest.mark.parametrize(("coins", "bought", "offered"), [(1199, 0, 1), (1200, 0, 0), (1199, 11, 1), (1200, 12, 0)])
def test_nothing_is_offered_to_one_who_can_afford_every_booster_left(stripe, coins, bought, offered):
    player = Client(PlayerFactory(coins=coins))
    for _ in range(bought):
        BoosterFactory(player=player.player)

    assert len(packs(player)) == offered
    assert player.post("/payments", {"pack": "stripe"}).code == (201 if offered else "invalid")


def test_a_guest_cannot_pay(provider):
    guest = Client(PlayerFactory(guest=True))

    assert guest.post("/payments", {"pack": provider.name}).code == "registration_required"
    assert provider.calls == []


def test_a_payment_leads_to_the_provider_and_back_and_is_its_player_s_alone(ivan, maria, provider, settings):
    first, second = start(ivan, provider), start(ivan, provider)

    assert first["status"] == "pending"
    assert provider.return_url(first) == f"{settings.PUBLIC_URL}/#/shop?payment={first['id']}"
    assert [each["checkout_url"] for each in ivan.everything("/payments?limit=1")] == [
        second["checkout_url"],
        first["checkout_url"],
    ]
    assert maria.get(f"/payments/{first['id']}").code == "not_found"
    assert maria.everything("/payments") == []


def test_a_payment_keeps_the_terms_that_it_began_with(ivan, provider):
    provider.outage = 500
    ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")
    provider.outage = None
    CoinPack.objects.update(coins=1, amount=5000)

    payment = start(ivan, provider, idempotency_key="k")
    CoinPack.objects.all().delete()
    provider.notify(ivan, provider.pay(payment))

    assert ivan.balance == 800


def test_a_key_gets_its_first_answer_again_even_once_paid(ivan, maria, provider):
    first = ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")
    provider.notify(ivan, provider.pay(first.ok))
    buy(ivan, provider)  # and now nothing is on offer

    again = ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")

    assert (again.status, again.body) == (201, first.body)
    assert [answer.headers.get("Idempotent-Replayed") for answer in (first, again)] == [None, "true"]
    assert ivan.post("/payments", {"pack": "other"}, idempotency_key="k").code == "idempotency_key_reused"
    assert start(maria, provider, idempotency_key="k")["id"] != first.body["id"]


def test_a_key_that_was_stored_with_its_quotes_resumes_its_payment_after_the_upgrade(ivan, stripe):
    first = start(ivan, stripe, idempotency_key="k")
    Payment.objects.update(key='"k"')

    import_module("boosters.payments.migrations.0003_refusals_and_held_payments").unquote_keys(apps, None)

    assert start(ivan, stripe, idempotency_key='"k"') == first


def test_a_key_is_free_again_after_a_day(ivan, stripe):
    first = start(ivan, stripe, idempotency_key="k")
    Payment.objects.update(created_at=F("created_at") - timedelta(days=1))

    assert start(ivan, stripe, idempotency_key="k")["id"] != first["id"]


@pytest.mark.parametrize("key", ["", "k" * 256, "ключ"])
def test_a_bad_key_is_invalid(ivan, stripe, key):
    assert "Idempotency-Key" in ivan.post("/payments", {"pack": "stripe"}, idempotency_key=key).body["errors"]


def test_twins_at_once_make_one_payment(committing, ivan, provider):
    answers = at_once(*[lambda: ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")] * 8)

    assert len({json.dumps(answer.ok) for answer in answers}) == 1
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 7
    assert len(provider.calls) == Payment.objects.count() == 1


@pytest.mark.parametrize("faults", [[500], ["lost", 429], ["hang up", 409]], ids=str)
def test_a_stumble_is_retried_with_the_same_key(ivan, provider, faults):
    provider.faults.extend(faults)

    payment = start(ivan, provider)

    assert list(provider.keys) == [payment["id"]]
    assert len(provider.checkouts) == 1


def test_yookassa_is_asked_again_while_it_is_still_thinking(ivan, yookassa):
    yookassa.faults.append(202)

    assert yookassa.checkout_of(start(ivan, yookassa))["amount"] == {"value": "10.00", "currency": "RUB"}


@pytest.mark.parametrize("outage", [500, 429, "lost", "hang up", "garbage", "silent", "trickle"])
def test_a_provider_that_is_down_is_unavailable_and_a_retry_makes_no_second_payment(
    ivan, provider, outage, monkeypatch
):
    provider.outage = outage
    with monkeypatch.context() as hurry:
        hurry.setattr(retries, "TIMEOUT_SECONDS", 0.3)
        refusal = ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")
    assert (refusal.code, refusal.headers["Retry-After"]) == ("unavailable", "5")
    assert Payment.objects.get().trouble

    provider.outage = None
    retry = ivan.post("/payments", {"pack": provider.name}, idempotency_key="k", accept_language="ru")

    assert retry.status == 201
    assert "Idempotent-Replayed" not in retry.headers
    assert len(provider.checkouts) == Payment.objects.count() == 1


def test_a_retry_reaches_its_checkout_from_a_server_at_another_address(ivan, provider, settings):
    provider.outage = "lost"
    ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")
    provider.outage, settings.PUBLIC_URL = None, "https://moved.example"

    assert [provider.checkout_of(start(ivan, provider, idempotency_key="k"))] == list(provider.checkouts.values())


@pytest.mark.parametrize("key", [{}, {"idempotency_key": "k"}], ids=["several payments", "one, retried"])
def test_a_silent_provider_holds_only_a_few_threads(committing, ivan, stripe, monkeypatch, key):
    monkeypatch.setattr(retries, "MAX_WAIT_SECONDS", 0)
    monkeypatch.setattr(retries, "TIMEOUT_SECONDS", 60)
    stripe.outage = "silent"

    def pay():
        code = ivan.post("/payments", {"pack": "stripe"}, **key).code
        stripe.released.set()  # the provider speaks only once someone has been turned away
        return code

    codes = at_once(*[pay] * (retries.MAX_CONCURRENT_CALLS + 1))

    assert Counter(codes) == {201: retries.MAX_CONCURRENT_CALLS, "unavailable": 1}
    assert len(stripe.calls) == len(stripe.checkouts)  # and not after waiting out a call and its repeats


def test_the_sweep_opens_a_checkout_that_a_request_could_not_and_gives_up_after_a_day(ivan, provider):
    provider.outage = 500
    for _ in range(2):
        ivan.post("/payments", {"pack": provider.name})
    Payment.objects.filter(number=1).update(created_at=F("created_at") - timedelta(days=1))
    provider.outage = None

    sweep()

    fresh, stale = ivan.everything("/payments")
    assert provider.checkout_of(fresh)
    assert (status_of(ivan, stale), len(provider.checkouts)) == ("cancelled", 1)


def test_a_receipt_goes_to_the_player_s_address_which_is_not_stored(ivan, yookassa, settings):
    buyer = Client(PlayerFactory(email="buyer@example.com"))
    assert "receipt" not in yookassa.checkout_of(start(buyer, yookassa))
    settings.YOOKASSA_VAT_CODE = 4

    receipt = yookassa.checkout_of(start(buyer, yookassa))["receipt"]

    (item,) = receipt["items"]
    assert receipt["customer"] == {"email": "buyer@example.com"}
    assert (item["vat_code"], item["measure"], item["amount"]["value"]) == (4, "piece", "10.00")
    assert item["description"] == "Игровые монеты «Моригард»: 500"
    assert "buyer@" not in str(list(Payment.objects.values()))
    assert ivan.post("/payments", {"pack": "yookassa"}).code == "email_required"


@pytest.fixture
def buyer(yookassa, settings):
    """A player whose receipt has reached YooKassa, while the answer was lost."""
    settings.YOOKASSA_VAT_CODE, yookassa.outage = 4, "lost"
    buyer = Client(PlayerFactory(email="buyer@example.com"))
    assert buyer.post("/payments", {"pack": "yookassa"}, idempotency_key="k").code == "unavailable"
    yookassa.outage = None
    return buyer


@pytest.mark.parametrize(("email", "vat_code"), [("moved@example.com", 4), ("", 4), ("buyer@example.com", 0)])
def test_a_retry_sends_the_same_body_whatever_has_changed(buyer, yookassa, settings, email, vat_code):
    Player.objects.filter(pk=buyer.player.pk).update(email=email)
    settings.YOOKASSA_VAT_CODE = vat_code

    payment = start(buyer, yookassa, idempotency_key="k")

    assert [yookassa.checkout_of(payment)] == list(yookassa.checkouts.values())
    assert len({call.body for call in yookassa.calls}) == 1
    assert "@" not in str(list(Payment.objects.values()))


def test_the_address_in_an_unanswered_request_is_exported_and_erased(buyer, yookassa):
    (exported,) = buyer.get("/me/export").ok["payments"]

    erase_player(buyer.player)
    yookassa.calls.clear()
    sweep()

    assert "buyer@example.com" in exported["request"]
    assert "@" not in str(list(Payment.objects.values()))
    assert (Payment.objects.get().status, yookassa.calls) == ("cancelled", [])


def test_a_payment_that_release_1_0_0_left_unopened_is_resumed(buyer, yookassa):
    Payment.objects.update(request="")

    assert [yookassa.checkout_of(start(buyer, yookassa, idempotency_key="k"))] == list(yookassa.checkouts.values())


def test_the_site_s_links_are_public(stranger, settings):
    settings.TERMS_URL = "https://example.com/terms"

    site = stranger.get("/site").ok
    assert (site["terms_url"], site["privacy_url"]) == ("https://example.com/terms", None)
