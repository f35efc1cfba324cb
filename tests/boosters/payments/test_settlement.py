import threading
from datetime import timedelta
from itertools import count, permutations

import pytest
from django.db.models import F
from django.utils import timezone

from boosters.payments import settlement
from boosters.payments.models import Payment, Source
from boosters.payments.personal_data import export
from boosters.payments.providers import retries
from boosters.payments.tasks import sweep_payments
from tests.support.client import Client
from tests.support.database import at_once, failing_write
from tests.support.factories import PaymentFactory, PlayerFactory
from tests.support.providers.paying import buy, posted, start, status_of, sweep


def test_a_payment_is_credited_and_taken_back_in_proportion(ivan, provider):
    payment = buy(ivan, provider)
    assert (status_of(ivan, payment), ivan.balance) == ("paid", 800)

    provider.notify(ivan, provider.refund(payment, 333))
    assert (status_of(ivan, payment), ivan.balance) == ("partly_refunded", 633)

    provider.notify(ivan, provider.refund(payment, 667))
    assert (status_of(ivan, payment), ivan.balance) == ("refunded", 300)

    causes = [(entry["reason"], entry["payment"]) for entry in ivan.everything("/wallet/entries")]
    assert causes == [*[("payment_reversal", payment["id"])] * 2, ("payment", payment["id"]), ("welcome", None)]
    (exported,) = export(ivan.player)["payments"]
    history = [(step["money"], step["coins"]) for step in exported["history"]]
    assert history == [(0, 0), (1000, 500), (-333, -167), (-667, -333)]


def test_a_checkout_that_lapses_is_cancelled_and_asked_about_no_more(ivan, provider):
    payment = PaymentFactory(player=ivan.player, provider=provider)

    provider.notify(ivan, provider.cancel(payment))

    shown = ivan.get(f"/payments/{payment.pk}").ok
    assert (shown["status"], shown["checkout_url"], posted()) == ("cancelled", None, [])
    assert Payment.objects.get().due_at is None


def test_a_notification_s_own_word_counts_for_nothing(ivan, provider):
    payment = PaymentFactory(player=ivan.player, provider=provider)

    assert provider.notify(ivan, provider.claim_paid(payment)).status == 200
    assert (status_of(ivan, payment), posted()) == ("pending", [])


@pytest.mark.parametrize("odd", [{"amount": 999}, {"amount": 1001}, {"currency": "EUR"}], ids=str)
def test_another_amount_or_currency_brings_no_coins(ivan, provider, odd):
    payment = PaymentFactory(player=ivan.player, provider=provider)

    provider.notify(ivan, provider.pay(payment, **odd))

    assert (status_of(ivan, payment), posted()) == ("held", [])


def test_spent_coins_become_a_debt_that_blocks_buying_while_cards_stay(provider):
    player = Client(PlayerFactory(coins=0))
    payment = buy(player, provider)
    cards = player.open_booster()["cards"]

    provider.notify(player, provider.refund(payment, 1000))

    assert player.balance == -100
    assert player.post("/boosters").code == "insufficient_coins"
    assert {card["code"] for card in cards} <= set(player.get("/collection").ok["cards"])
    buy(player, provider)
    assert (player.post("/boosters").status, player.balance) == (201, 300)


def test_notifications_in_any_order_and_twice_over_end_the_same(provider):
    for order in permutations(range(3)):
        player = Client(PlayerFactory(coins=0))
        payment = PaymentFactory(player=player.player, provider=provider)
        events = [provider.pay(payment), provider.refund(payment, 200), provider.refund(payment, 400)]
        for number in order * 2:
            assert provider.notify(player, events[number]).status == 200
            assert player.balance == 200


def test_one_notification_ten_times_at_once_and_the_sweep_too_make_one_entry(committing, ivan, provider):
    event = provider.pay(PaymentFactory(player=ivan.player, provider=provider))

    *answers, _ = at_once(*[lambda: provider.notify(ivan, event).status] * 10, sweep)

    assert (answers, posted()) == ([200] * 10, [500])


def test_a_slow_old_answer_does_not_override_a_newer_one(committing, ivan, yookassa):
    payment = PaymentFactory(player=ivan.player, provider=yookassa, paid=True)
    yookassa.faults.append("silent")

    def refund_meanwhile():
        assert yookassa.holding.acquire(timeout=60)
        yookassa.notify(ivan, yookassa.refund(payment, 1000))
        yookassa.released.set()

    at_once(sweep, refund_meanwhile)

    assert posted() == [500, -500]


def test_an_old_answer_to_a_later_question_does_not_override_a_newer_one(committing, ivan, yookassa, monkeypatch):
    payment = PaymentFactory(player=ivan.player, provider=yookassa, paid=True)
    row, fetch, numbered = Payment.objects.get(), settlement._fetch_report, threading.Event()

    def fetch_first_one_last(*arguments):
        if not numbered.is_set():
            yookassa.faults.append("silent")
            numbered.set()
            assert yookassa.holding.acquire(timeout=60)
            yookassa.refund(payment, 1000)
        return fetch(*arguments)

    def first():
        settlement.settle(row, Source.SWEEP, retries.new_deadline())
        yookassa.released.set()

    def second():
        assert numbered.wait(60)
        settlement.settle(row, Source.STAFF, retries.new_deadline())

    monkeypatch.setattr(settlement, "_fetch_report", fetch_first_one_last)
    at_once(first, second)

    assert posted() == [500, -500]


def test_an_old_answer_does_not_put_off_the_check_that_a_newer_notification_asked_for(committing, ivan, yookassa):
    payment = PaymentFactory(player=ivan.player, provider=yookassa, paid=True)
    Payment.objects.update(changed_at=F("changed_at") - timedelta(days=200))
    yookassa.faults.extend(["silent", 500, 500, 500])

    def refund_meanwhile():
        assert yookassa.holding.acquire(timeout=60)
        yookassa.notify(ivan, yookassa.refund(payment, 1000))
        yookassa.released.set()

    at_once(sweep, refund_meanwhile)
    sweep()

    assert posted() == [500, -500]


def test_a_failure_at_any_write_leaves_all_of_it_or_none_and_the_sweep_finishes(provider):
    for number in count():
        player = Client(PlayerFactory(coins=0))
        payment = PaymentFactory(player=player.player, provider=provider)
        with failing_write(number) as failed:
            answer = provider.notify(player, provider.pay(payment))
        if not failed:
            break
        assert (answer.code, status_of(player, payment), player.balance) == ("unavailable", "pending", 0)
        sweep()
        assert (status_of(player, payment), player.balance) == ("paid", 500)
    assert number == 5


def test_a_failure_at_any_write_of_the_start_leaves_one_payment_after_a_retry(committing, provider):
    for number in count():
        player = Client(PlayerFactory())
        with failing_write(number) as failed:
            player.post("/payments", {"pack": provider.name}, idempotency_key="k")
        Payment.objects.update(opening_until=timezone.now())
        start(player, provider, idempotency_key="k")
        assert len(provider.checkouts) == Payment.objects.count() == number + 1
        if not failed:
            break


def test_the_sweep_finds_a_payment_and_a_refund_that_nobody_announced(ivan, provider):
    payment = PaymentFactory(player=ivan.player, provider=provider)
    for act, entries in [(provider.pay, [500]), (lambda paid: provider.refund(paid, 500), [500, -250])]:
        act(payment)
        sweep()
        assert posted() == entries


def test_the_sweep_asks_ever_less_often_and_then_stops_but_a_notification_still_counts(ivan, provider):
    payment = PaymentFactory(player=ivan.player, provider=provider, paid=True)
    pauses = []
    for days in (1, 30, 121):
        Payment.objects.update(changed_at=timezone.now() - timedelta(days=days))
        sweep()
        due = Payment.objects.get().due_at
        pauses.append(due and round((due - timezone.now()) / timedelta(hours=1)))

    provider.notify(ivan, provider.refund(payment, 1000))

    assert (pauses, posted()) == ([12, 72, None], [500, -500])


def test_a_notification_during_an_outage_is_left_to_the_sweep(ivan, provider):
    payment = PaymentFactory(player=ivan.player, provider=provider, paid=True)
    Payment.objects.update(due_at=None)
    provider.outage = 500

    assert provider.notify(ivan, provider.refund(payment, 1000)).status == 200
    sweep()
    assert (posted(), Payment.objects.get().attempts) == ([500], 1)

    provider.outage = None
    sweep()
    assert (posted(), Payment.objects.get().trouble) == ([500, -500], "")


def test_a_payment_that_keeps_failing_blocks_no_other(ivan, provider):
    lost, sound = PaymentFactory.create_batch(2, player=ivan.player, provider=provider)
    del provider.checkouts[provider.checkout_of(lost)["id"]]
    provider.pay(sound)

    sweep()

    assert [status_of(ivan, payment) for payment in (lost, sound)] == ["pending", "paid"]


def test_looking_at_an_open_payment_brings_its_check_forward(ivan, provider):
    payment = PaymentFactory(player=ivan.player, provider=provider)
    Payment.objects.update(created_at=F("created_at") - timedelta(hours=1), due_at=F("due_at") + timedelta(hours=1))
    provider.pay(payment)
    sweep_payments()

    assert status_of(ivan, payment) == "pending"
    sweep_payments()
    assert status_of(ivan, payment) == "paid"


def test_an_open_payment_is_shown_while_the_disk_is_full(committing, ivan, stripe):
    payment = PaymentFactory(player=ivan.player, provider=stripe)
    Payment.objects.update(created_at=F("created_at") - timedelta(hours=1))

    with failing_write(0) as failed:
        assert (status_of(ivan, payment), len(failed)) == ("pending", 1)


@pytest.mark.parametrize("test", [True, False])
def test_only_a_test_payment_that_new_keys_cannot_see_is_asked_about_no_more(ivan, provider, test):
    PaymentFactory(player=ivan.player, provider=provider, paid=True)
    Payment.objects.update(test=test)
    provider.checkouts.clear()

    sweep()

    assert (Payment.objects.get().due_at is None, posted()) == (test, [500])
