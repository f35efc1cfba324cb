from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session

from boosters.payments.models import Payment
from boosters.payments.tasks import sweep_payments
from collection.accounts.models import Player, ResetRequest
from collection.accounts.tasks import forget_dead_tokens, sweep_reset_requests
from collection.accounts.tokens import end_tokens
from collection.core import clock as site_clock
from collection.core.clock import trusted_now
from collection.core.models import IdempotencyKey
from collection.core.tasks import forget_old_keys
from morigard_site.backoffice.tasks import erase_stale_guests, forget_old_sessions
from tests.support.backoffice import Staff
from tests.support.client import Client
from tests.support.clock import Clock
from tests.support.factories import PaymentFactory, PlayerFactory
from tests.support.providers.paying import connected
from tests.support.providers.stripe import Stripe


@pytest.fixture
def clock(game, monkeypatch):
    clock = Clock(monkeypatch)
    clock.run()
    return clock


def clean_up():
    for task in (erase_stale_guests, forget_dead_tokens, forget_old_keys, forget_old_sessions):
        task()


def test_one_start_with_the_clock_far_ahead_deletes_nothing(clock):
    guest = Client(PlayerFactory(guest=True))
    guest.post("/boosters", idempotency_key="k").ok  # noqa: B018
    Staff()

    clock.jump(days=365)
    clean_up()  # before the first sweep of the clocks, and after it
    clock.run(10)
    clean_up()
    clock.jump(days=-365)
    clock.run()

    assert guest.get("/me").status == 200
    assert (IdempotencyKey.objects.count(), Session.objects.count()) == (1, 1)
    assert clock.now - trusted_now() < timedelta(seconds=1)


def test_a_jump_that_lasts_is_trusted_in_the_end_however_often_the_site_is_stopped(clock, monkeypatch):
    monkeypatch.setattr(site_clock, "MAX_DOUBT", timedelta(seconds=30))
    guest = PlayerFactory(guest=True)
    clock.jump(days=91)

    erased = []
    for _ in range(3):
        clock.run(10)
        clean_up()
        erased.append(Player.objects.get(pk=guest.pk).erased_at is not None)
        clock.jump(hours=1)

    assert erased == [False, False, True]


def test_a_reset_mail_is_not_dropped_for_a_jump(clock, stranger, mailoutbox):
    PlayerFactory(email="ivan@example.com")
    stranger.post("/auth/password-reset", {"email": "ivan@example.com"})

    clock.jump(days=1)
    clock.run()
    sweep_reset_requests()

    assert (len(mailoutbox), ResetRequest.objects.count()) == (1, 0)


def test_payments_are_not_given_up_for_a_jump_and_are_checked_when_the_clock_is_back(clock, ivan):
    with connected(Stripe()) as stripe:
        paid = PaymentFactory(player=ivan.player, provider=stripe, paid=True)
        stripe.outage = "garbage"
        ivan.post("/payments", {"pack": stripe.name})
        stripe.outage = None

        for days in (365, -365):
            clock.jump(days=days)
            clock.run()
            sweep_payments()
        clock.run(60)
        sweep_payments()

    assert Payment.objects.get(pk=paid.pk).due_at <= clock.now + timedelta(days=3)
    assert Payment.objects.exclude(pk=paid.pk).get().checkout_url


def test_ending_all_tokens_ends_those_that_only_look_expired(clock, ivan):
    clock.jump(days=100)
    clock.run()
    end_tokens(ivan.player)

    clock.jump(days=-100)

    assert ivan.get("/me").status == 401


def test_a_token_that_was_ended_while_the_clock_was_ahead_stays_ended(clock, ivan):
    clock.jump(days=1)
    clock.run()
    ivan.post("/auth/logout").ok  # noqa: B018

    clock.jump(days=-1)

    assert ivan.get("/me").status == 401
