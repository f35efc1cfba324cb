"""Support credits a payment whose money was not the pack's price."""

from functools import partial

import pytest

from boosters.payments.models import Payment
from boosters.payments.personal_data import export
from collection.core.staff_log.models import StaffAction
from collection.wallet.models import Entry
from morigard_site.backoffice.erasure import erase_player
from tests.support.backoffice import Staff, filled_form, question_on, say_yes
from tests.support.database import at_once
from tests.support.factories import PaymentFactory
from tests.support.providers.paying import credit, page_of, posted, status_of, sweep


@pytest.fixture
def support(game):
    return Staff("Support")


def hold(player, provider, amount=1200, currency=None):
    payment = PaymentFactory(player=player.player, provider=provider)
    provider.notify(player, provider.pay(payment, amount, currency))
    return payment


@pytest.mark.parametrize(("amount", "currency"), [(800, None), (1200, None), (1000, "EUR")])
def test_it_brings_the_pack_once_and_refunds_take_their_share_of_what_came(ivan, provider, support, amount, currency):
    payment = hold(ivan, provider, amount, currency)

    first, again = (credit(support, payment).text for _ in range(2))
    sweep()
    assert ("are credited" in first, "not waiting" in again, status_of(ivan, payment)) == (True, True, "paid")
    for _ in range(2):
        provider.notify(ivan, provider.refund(payment, amount // 2))

    assert (status_of(ivan, payment), posted()) == ("refunded", [500, -250, -250])


def test_it_asks_first_and_says_when_the_same_form_comes_again(ivan, stripe, support):
    payment = hold(ivan, stripe)
    stripe.refund(payment, 300)
    form = filled_form(support.get(page_of(payment)).text, "accept_form")

    asked = support.post(page_of(payment), form | {"reason": "Ticket 17"})
    _title, money, coins = question_on(asked)
    assert money == "The pack costs 10.00\xa0USD. Paid, less refunds and disputes: 9.00\xa0USD."
    assert ("gets 375 coins" in coins, posted()) == (True, [])
    first, again = (say_yes(asked).text for _ in range(2))

    assert ("are credited" in first, "done already" in again, posted()) == (True, True, [375])


def test_who_did_it_and_why_is_kept_for_staff_alone(ivan, stripe, support):
    payment = hold(ivan, stripe)

    credit(support, payment, "<b>Ticket</b> 17")

    entry, logged = Entry.objects.get(reason="payment"), StaffAction.objects.get()
    assert (entry.staff, entry.note) == (support.player, "<b>Ticket</b> 17")
    assert (logged.staff, logged.player) == (support.player, ivan.player)
    assert [line.new for line in logged.lines()] == ["+500", "800", str(payment.pk), "<b>Ticket</b> 17"]
    assert "&lt;b&gt;Ticket&lt;/b&gt; 17" in support.read(page_of(payment))
    (exported,) = export(ivan.player)["payments"]
    assert (exported["history"][-1]["source"], exported["history"][-1]["coins"]) == ("staff", 500)
    assert "Ticket" not in str(ivan.get("/me/export").ok)


def test_it_needs_a_reason_which_outlives_a_refusal(ivan, stripe, support):
    payment = hold(ivan, stripe)

    for reason in (" ", "x" * 201):
        assert list(credit(support, payment, reason).context["form"].errors) == ["reason"]
    stripe.outage = 500
    page = credit(support, payment, "Ticket 17").text

    assert "could not be asked" in page
    assert (filled_form(page, "accept_form")["reason"], posted()) == (["Ticket 17"], [])


def test_what_went_back_before_is_not_credited_and_a_dispute_counts_afterwards(ivan, stripe, support):
    payment = hold(ivan, stripe)
    stripe.refund(payment, 300)

    credit(support, payment)
    stripe.notify(ivan, stripe.dispute(payment, 900))
    stripe.notify(ivan, stripe.close_dispute("won"))

    assert (status_of(ivan, payment), posted()) == ("partly_refunded", [375, -375, 375])


def test_a_taxed_payment_that_release_1_0_0_held_waits_for_support(ivan, stripe, support):
    payment = hold(ivan, stripe, 1083)
    stripe.checkout_of(payment)["amount_subtotal"] = 1000

    sweep()
    assert status_of(ivan, payment) == "held"
    credit(support, payment)

    assert posted() == [500]


def test_an_erased_player_is_not_credited(ivan, stripe, support):
    payment = hold(ivan, stripe)
    erase_player(ivan.player)

    assert "has since been erased" in credit(support, payment).text
    assert posted() == []


def test_colleagues_and_a_refund_at_once_credit_it_once(committing, ivan, yookassa):
    payment, colleagues = hold(ivan, yookassa), [Staff("Support") for _ in range(3)]

    def refund():
        yookassa.notify(ivan, yookassa.refund(payment, 600))

    at_once(*[partial(credit, each, payment) for each in colleagues], refund)
    sweep()

    assert (Payment.objects.get().status, ivan.balance) == ("partly_refunded", 550)
    assert Entry.objects.exclude(staff=None).count() == StaffAction.objects.count() == 1
