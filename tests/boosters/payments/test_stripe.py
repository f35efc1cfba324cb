import json

import pytest

from boosters.payments.models import Payment
from tests.support.factories import PaymentFactory
from tests.support.providers.paying import buy, posted, status_of, sweep
from tests.support.providers.stripe import FEATURES, event, signature


@pytest.fixture(params=[True, False], ids=["expanded", "bare ids"])
def either(request, stripe):
    stripe.expands = request.param
    return stripe


@pytest.mark.parametrize(("end", "status", "entries"), [("pay", "paid", [500]), ("fail_debit", "cancelled", [])])
def test_a_bank_debit_counts_only_once_it_has_cleared(ivan, either, end, status, entries):
    payment = PaymentFactory(player=ivan.player, provider=either)
    either.notify(ivan, either.start_debit(payment))
    shown = ivan.get(f"/payments/{payment.pk}").ok
    assert (shown["status"], shown["checkout_url"], posted()) == ("pending", None, [])

    either.notify(ivan, getattr(either, end)(payment))

    assert (status_of(ivan, payment), posted()) == (status, entries)


@pytest.mark.parametrize("defaults", [*[[feature] for feature in FEATURES], FEATURES], ids=" ".join)
def test_the_shop_s_price_buys_the_pack_whatever_the_account_s_defaults(ivan, stripe, defaults):
    stripe.defaults = defaults

    session = stripe.checkout_of(buy(ivan, stripe))

    assert (session["amount_total"], session.get("presentment_details"), posted()) == (1000, None, [500])


@pytest.mark.parametrize(
    ("setting", "defaults", "tax"), [(None, [], 0), (None, FEATURES, 77), ("on", [], 77), ("off", FEATURES, 0)]
)
def test_tax_is_part_of_the_price_and_follows_the_account_unless_set(ivan, stripe, settings, setting, defaults, tax):
    stripe.defaults = defaults
    if setting:
        settings.STRIPE_AUTOMATIC_TAX = setting

    session = stripe.checkout_of(buy(ivan, stripe))

    assert (session["amount_total"], session["total_details"]["amount_tax"], posted()) == (1000, tax, [500])


def test_tax_that_is_added_all_the_same_buys_the_pack_and_is_refunded_with_it(ivan, stripe):
    payment = PaymentFactory(player=ivan.player, provider=stripe)
    stripe.checkout_of(payment).update(automatic_tax={"enabled": True}, tax_behavior="exclusive")

    stripe.notify(ivan, stripe.pay(payment))
    assert (status_of(ivan, payment), Payment.objects.get().received) == ("paid", 1083)
    stripe.notify(ivan, stripe.refund(payment, 361))
    stripe.notify(ivan, stripe.refund(payment, 722))

    assert (status_of(ivan, payment), posted()) == ("refunded", [500, -167, -333])


def test_a_refund_that_fails_returns_its_coins(ivan, either):
    either.page_size = 1
    payment = PaymentFactory(player=ivan.player, provider=either, paid=True)
    either.notify(ivan, either.refund(payment, 200))
    either.notify(ivan, late := either.refund(payment, 800))

    either.notify(ivan, either.fail_refund())
    either.notify(ivan, late)

    assert (status_of(ivan, payment), posted()) == ("partly_refunded", [500, -100, -400, 400])


@pytest.mark.parametrize(("end", "status", "balance"), [("won", "paid", 800), ("lost", "disputed", 300)])
def test_a_dispute_takes_the_coins_until_it_is_won(ivan, either, end, status, balance):
    payment = PaymentFactory(player=ivan.player, provider=either, paid=True)
    either.notify(ivan, either.dispute(payment, 1000))
    assert (status_of(ivan, payment), ivan.balance) == ("disputed", 300)

    either.notify(ivan, either.close_dispute(end))

    assert (status_of(ivan, payment), ivan.balance) == (status, balance)


def test_an_inquiry_takes_nothing(ivan, stripe):
    payment = PaymentFactory(player=ivan.player, provider=stripe, paid=True)

    stripe.notify(ivan, stripe.dispute(payment, 1000, "warning_needs_response"))

    assert posted() == [500]


def test_a_refund_and_a_dispute_together_take_no_more_than_the_pack(ivan, stripe):
    payment = PaymentFactory(player=ivan.player, provider=stripe, paid=True)

    stripe.notify(ivan, stripe.refund(payment, 600))
    stripe.notify(ivan, stripe.dispute(payment, 1000))
    stripe.notify(ivan, stripe.close_dispute("won"))

    assert posted() == [500, -300, -200, 200]


def test_a_notification_without_a_good_signature_is_refused_and_asks_nothing(ivan, stripe):
    body = json.dumps(stripe.pay(PaymentFactory(player=ivan.player, provider=stripe))).encode()
    stripe.calls.clear()
    wrong = ["", "t=,v1=", "t", "t=1,v1=é", signature(body, "whsec_other"), signature(body, age=400), signature(b"{}")]

    assert {ivan.post("/webhooks/stripe", body, stripe_signature=each).code for each in wrong} == {"malformed"}
    assert ivan.post("/webhooks/stripe", body).code == "malformed"
    assert stripe.calls == []


@pytest.mark.parametrize("body", [b"\xff\xfe", b"", b"[]", b'{"type": 1}', b'{"type": "charge.refunded"}'])
def test_a_signed_body_that_is_no_event_is_malformed(ivan, stripe, body):
    assert ivan.post("/webhooks/stripe", body, stripe_signature=signature(body)).code == "malformed"


def test_events_about_other_things_are_acknowledged(ivan, stripe):
    saved_card = {"id": "cs_setup", "mode": "setup", "status": "complete", "amount_total": None, "currency": None}
    stripe.checkouts["cs_setup"] = saved_card | {"payment_status": "no_payment_required", "payment_intent": None}
    events = [
        event("customer.created", {"id": "cus_1"}),
        event("checkout.session.completed", saved_card),
        event("checkout.session.completed", {"id": "cs_nowhere"}),
        event("charge.refunded", {"id": "ch_1", "payment_intent": "pi_of_an_invoice"}),
        event("charge.refunded", {"id": "ch_1", "payment_intent": None}),
    ]

    assert {stripe.notify(ivan, each).status for each in events} == {200}


def test_no_telemetry_is_sent(ivan, stripe):
    buy(ivan, stripe)

    assert not any("telemetry" in str(call.headers).lower() for call in stripe.calls)


def test_without_the_lists_the_charge_and_the_named_dispute_are_read(ivan, either):
    either.missing = ("/refunds", "/disputes", "/sessions")
    payment = buy(ivan, either)
    either.notify(ivan, either.refund(payment, 200))
    either.notify(ivan, either.fail_refund())
    opened = either.dispute(payment, 1000)
    about = opened["data"]["object"]
    about["charge"] = about.pop("payment_intent").replace("pi_", "ch_")

    either.notify(ivan, opened)
    sweep()
    assert status_of(ivan, payment) == "disputed"
    either.notify(ivan, either.close_dispute("won"))
    either.notify(ivan, opened)

    assert posted() == [500, -100, 100, -500, 500]


def test_silence_about_refunds_neither_withholds_the_coins_nor_returns_them(ivan, stripe):
    stripe.expands = False
    payment = PaymentFactory(player=ivan.player, provider=stripe)
    paid = stripe.pay(payment)
    stripe.missing = silent = ("/refunds", "/disputes", stripe.checkout_of(payment)["payment_intent"])
    stripe.notify(ivan, paid)
    assert posted() == [500]
    stripe.missing = ()
    stripe.notify(ivan, stripe.refund(payment, 400))

    stripe.missing = silent
    sweep()

    assert posted() == [500, -200]
    assert "could not be read" in Payment.objects.get().trouble
