"""A provider that turns a checkout down for good."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import override_settings

from boosters.payments.checkout import abandon
from boosters.payments.models import Payment, Source
from tests.support import backoffice
from tests.support.backoffice import Staff
from tests.support.database import at_once
from tests.support.providers.paying import PAYMENTS, lost_in_a_restore, page_of, posted, start, status_of, sweep

REASON = "This account cannot take payments"


def order(player, provider):
    return player.post("/payments", {"pack": provider.name}, idempotency_key="k")


def test_a_refusal_is_final_and_staff_see_the_reason(ivan, provider):
    provider.refusal = REASON

    first, again = order(ivan, provider), order(ivan, provider)
    sweep()

    payment, support = Payment.objects.get(), Staff("Support")
    assert (first.status, first.code, again.code) == (409, "payment_refused", "payment_refused")
    assert REASON not in first.body["detail"]
    assert (status_of(ivan, payment), len(provider.calls)) == ("cancelled", 1)
    for url in (PAYMENTS, page_of(payment), backoffice.page_of(ivan.player)):
        assert REASON in support.read(url), url
    provider.refusal = None
    assert start(ivan, provider, idempotency_key="another")["id"] != str(payment.pk)


def test_a_refusal_ends_the_sweep_s_retries(ivan, provider):
    provider.outage = 500
    order(ivan, provider)
    provider.outage, provider.refusal = None, REASON

    sweep()

    assert (Payment.objects.get().due_at, order(ivan, provider).code) == (None, "payment_refused")


def test_twins_at_once_are_refused_once(committing, ivan, stripe):
    stripe.refusal = REASON

    assert set(at_once(*[lambda: order(ivan, stripe).code] * 3)) == {"payment_refused"}
    assert len(stripe.calls) == 1


def test_a_revoked_key_is_a_refusal_that_does_not_quote_it(ivan, provider, settings):
    settings.STRIPE_SECRET_KEY = settings.YOOKASSA_SECRET_KEY = "sk_live_revoked"

    assert order(ivan, provider).code == "payment_refused"
    refusal = Payment.objects.get().refusal
    assert (refusal[:8], "revoked" in refusal) == ("HTTP 401", False)


def test_a_checkout_that_is_open_outlasts_a_wrong_key(ivan, provider):
    payment = order(ivan, provider).ok

    with override_settings(STRIPE_SECRET_KEY="sk_live_old", YOOKASSA_SECRET_KEY="live_old"):
        assert order(ivan, provider).body == payment
        provider.notify(ivan, provider.pay(payment))
        Payment.objects.update(created_at=F("created_at") - timedelta(days=2))
        sweep()
    assert status_of(ivan, payment) == "pending"
    sweep()

    assert (status_of(ivan, payment), posted()) == ("paid", [500])


@pytest.mark.parametrize(("status", "days"), [(401, 0), (403, 0), (404, 0), (401, 2), (403, 2)])
def test_so_does_one_that_a_restored_database_does_not_know(ivan, provider, status, days):
    provider.faults.append("garbage")  # leaves the payment as a backup may have it, with no checkout yet
    order(ivan, provider)
    with lost_in_a_restore():
        payment = order(ivan, provider).ok
    provider.pay(payment)

    provider.outage = status
    assert order(ivan, provider).code == "unavailable"
    Payment.objects.update(created_at=F("created_at") - timedelta(days=days))
    sweep()
    assert status_of(ivan, payment) == "pending"
    assert f"HTTP {status}" in Staff("Support").read(page_of(payment))
    provider.outage = None
    sweep()
    sweep()

    assert list(Payment.objects.get().steps.order_by("pk").values_list("status", flat=True)) == ["pending", "paid"]
    assert posted() == [500]


def test_a_checkout_that_comes_after_its_payment_was_cancelled_is_not_handed_over(committing, ivan, provider):
    provider.faults.append("silent")

    def cancel():
        provider.holding.acquire()
        abandon(Payment.objects.get(), Source.SWEEP)
        provider.released.set()

    answer, _ = at_once(lambda: order(ivan, provider), cancel)

    assert (answer.code, Payment.objects.get().checkout_url) == ("payment_refused", "")


def test_a_shop_that_needs_receipts_says_so(ivan, yookassa):
    yookassa.needs_receipt = True

    assert order(ivan, yookassa).code == "payment_refused"
    assert Payment.objects.get().refusal == "HTTP 400 invalid_request: Receipt is missing or illegal"


@pytest.mark.parametrize(("status", "advice", "code"), [(500, "false", "payment_refused"), (400, "true", 201)])
def test_stripe_s_own_advice_on_retrying_is_taken(ivan, stripe, status, advice, code):
    stripe.faults.append(status)
    stripe.headers["Stripe-Should-Retry"] = advice

    assert order(ivan, stripe).code == code


def test_a_reason_is_stored_without_addresses_keys_or_control_characters(ivan, provider, caplog):
    provider.refusal = "Bad\0customer buyer@example.com for sk_live_****abcd " + "x" * 5000

    order(ivan, provider)

    stored = Payment.objects.get().refusal
    assert "Bad customer … for … xxx" in stored
    assert len(stored) < 700
    assert stored in caplog.text
