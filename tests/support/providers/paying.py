from contextlib import contextmanager

from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from boosters.payments.models import CoinPack, Payment
from boosters.payments.tasks import sweep_payments
from collection.wallet.models import BY_OPERATOR, Entry
from tests.support.backoffice import question_on, say_yes
from tests.support.client import id_of

PAYMENTS, PACKS = "/admin/payments/payment/", "/admin/payments/coinpack/"


@contextmanager
def connected(stand_in):
    """The provider is configured, and sells one pack, named as it is: 500 coins for 1000 minor units."""
    with stand_in, override_settings(**stand_in.settings):
        CoinPack.objects.filter(provider=stand_in.name).delete()
        CoinPack.objects.create(
            code=stand_in.name, provider=stand_in.name, coins=500, amount=1000, currency=stand_in.currency
        )
        yield stand_in


@contextmanager
def lost_in_a_restore():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def start(player, provider, **headers):
    return player.post("/payments", {"pack": provider.name}, **headers).ok


def buy(player, provider):
    payment = start(player, provider)
    assert provider.notify(player, provider.pay(payment)).status == 200
    return payment


def status_of(player, payment):
    return player.get(f"/payments/{id_of(payment)}").ok["status"]


def page_of(payment):
    return f"{PAYMENTS}{id_of(payment)}/change/"


def credit(staff, payment, reason="The money has come"):
    page = staff.post(page_of(payment), {"action": "accept", "reason": reason}, follow=True)
    return say_yes(page) if question_on(page) else page


def posted():
    entries = Entry.objects.filter(~BY_OPERATOR, reason__startswith="payment")
    return list(entries.order_by("pk").values_list("amount", flat=True))


def sweep():
    """As if the time had come for every check."""
    Payment.objects.exclude(due_at=None).update(due_at=timezone.now())
    sweep_payments()
