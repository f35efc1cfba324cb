"""Payments that the provider has and the database, restored from an older backup, does not."""

from datetime import timedelta

import pytest
from django.utils import timezone

from boosters.payments.models import Payment
from boosters.payments.tasks import reconcile_payments
from tests.support.backoffice import Staff
from tests.support.database import at_once
from tests.support.factories import PaymentFactory
from tests.support.providers.paying import PAYMENTS, credit, lost_in_a_restore, page_of, posted, start, status_of, sweep


@pytest.fixture
def stray(ivan, provider):
    with lost_in_a_restore():
        payment = PaymentFactory(player=ivan.player, provider=provider)
    provider.notify(ivan, provider.pay(payment))
    return payment


def test_a_stray_is_kept_and_shown_and_once_credited_is_like_any_other(ivan, provider, stray):
    support = Staff("Support")
    assert (status_of(ivan, stray), posted()) == ("held", [])
    assert "held for support: 1" in support.read(PAYMENTS)
    assert "Credit the coins" in support.read(page_of(stray))

    answers = [credit(support, stray).text for _ in range(2)]
    provider.notify(ivan, provider.refund(stray, 500))

    assert "are credited" in answers[0]
    assert "not waiting" in answers[1]
    assert (status_of(ivan, stray), posted()) == ("partly_refunded", [500, -250])


def test_a_stray_that_was_refunded_meanwhile_cannot_be_credited(ivan, provider, stray):
    provider.refund(stray, 1000)

    credit(Staff("Support"), stray)

    assert (status_of(ivan, stray), posted()) == ("refunded", [])


def test_support_cannot_credit_their_own(stripe):
    support = Staff("Support")
    with lost_in_a_restore():
        payment = PaymentFactory(player=support.player, provider=stripe, paid=True)
    reconcile_payments()

    assert "own balance" in credit(support, payment).text
    assert posted() == []


def test_the_hourly_search_finds_those_whose_notifications_were_answered_before_the_restore(ivan, provider):
    provider.page_size = 2
    known = PaymentFactory(player=ivan.player, provider=provider, paid=True)
    with lost_in_a_restore():
        lost = [
            PaymentFactory(player=ivan.player, provider=provider, paid=True),
            PaymentFactory(provider=provider, paid=True),
        ]
        PaymentFactory(provider=provider)

    reconcile_payments()
    reconcile_payments()
    sweep()

    assert {payment.pk: (payment.status, payment.player) for payment in Payment.objects.all()} == {
        known.pk: ("paid", ivan.player),
        lost[0].pk: ("held", ivan.player),
        lost[1].pk: ("held", None),
    }
    assert "nor its player" in Staff("Support").read(page_of(lost[1]))


def test_a_payment_restored_without_its_checkout_is_simply_credited(ivan, provider):
    provider.outage = 500
    ivan.post("/payments", {"pack": provider.name}, idempotency_key="k")
    provider.outage = None
    with lost_in_a_restore():
        payment = start(ivan, provider, idempotency_key="k")

    provider.notify(ivan, provider.pay(payment))

    assert (status_of(ivan, payment), posted()) == ("paid", [500])


def test_the_payments_of_other_shops_on_the_account_are_left_alone(stranger, provider, settings):
    with lost_in_a_restore():
        other_site, other_product = PaymentFactory.create_batch(2, provider=provider)
    provider.checkout_of(other_product)["metadata"] = {"order": "17"}
    settings.PUBLIC_URL = "https://elsewhere.example"

    assert {provider.notify(stranger, provider.pay(each)).status for each in (other_site, other_product)} == {200}
    reconcile_payments()
    assert not Payment.objects.exists()


def test_a_notification_that_can_be_neither_checked_nor_kept_is_refused_so_that_it_comes_again(ivan, provider):
    with lost_in_a_restore():
        event = provider.pay(PaymentFactory(player=ivan.player, provider=provider))
    provider.outage = 500

    assert provider.notify(ivan, event).code == "unavailable"


def test_a_stray_announced_many_times_at_once_is_kept_once(committing, ivan, provider):
    with lost_in_a_restore():
        event = provider.pay(PaymentFactory(player=ivan.player, provider=provider))

    assert set(at_once(*[lambda: provider.notify(ivan, event).status] * 6)) == {200}
    assert Payment.objects.get().status == "held"


def test_one_that_cannot_be_read_hides_no_other(yookassa):
    with lost_in_a_restore():
        PaymentFactory.create_batch(2, provider=yookassa, paid=True)
    yookassa.faults.extend([None, 404])

    reconcile_payments()

    assert Payment.objects.count() == 1


def test_the_search_reaches_back_to_a_backup_that_is_weeks_old(ivan, stripe):
    PaymentFactory(player=ivan.player, provider=stripe, paid=True)
    Payment.objects.update(created_at=(backed_up := timezone.now() - timedelta(days=30)))

    reconcile_payments()

    assert int(stripe.calls[-1].query["created[gte]"]) == int((backed_up - timedelta(days=7)).timestamp())
