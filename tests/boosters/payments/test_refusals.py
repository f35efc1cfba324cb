"""A provider that turns a checkout down for good."""

import pytest

from boosters.payments.models import Payment
from tests.support import backoffice
from tests.support.backoffice import Staff
from tests.support.database import at_once
from tests.support.providers.paying import PAYMENTS, page_of, start, status_of, sweep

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
