"""Payments on a real site, whose own sweep does what the notifications do not."""

import pytest

from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa
from tests.support.sites import wait_for


@pytest.fixture
def providers(site):
    with Stripe() as stripe, YooKassa() as yookassa:
        site.env |= {f"MORIGARD_{name}": value for name, value in (stripe.settings | yookassa.settings).items()}
        yield stripe, yookassa


def test_the_default_packs_are_sold_across_a_crash_with_no_notification_and_refunded_with_one(site, providers):
    server = site.serve()
    player = server.register("Иван")
    packs = {pack["provider"]: pack for pack in reversed(player.get("/shop").ok["coin_packs"])}
    payments = {each: player.post("/payments", {"pack": packs[each.name]["code"]}).ok for each in providers}
    server.kill()
    for provider, payment in payments.items():
        assert provider.return_url(payment) == f"{server.url}/#/shop?payment={payment['id']}"
        provider.pay(payment)

    server = site.serve()
    player = server.client(player.token)
    wait_for(lambda: player.balance == 700)
    for _ in range(7):
        player.open_booster()
    for provider, payment in payments.items():
        assert provider.notify(server.client(), provider.refund(payment, packs[provider.name]["amount"])).status == 200

    assert player.balance == -400
    assert "payment" in site.succeed("audit")


def test_a_dispute_with_the_most_evidence_is_taken_while_other_bodies_stay_small(site, providers):
    stripe, server = providers[0], site.serve()
    player = server.register("Иван")
    payment = player.post("/payments", {"pack": "usd-200"}).ok
    stripe.notify(player, stripe.pay(payment))
    stripe.dispute(payment, 199)
    stripe.change_evidence("ж" * 150_000)

    assert stripe.notify(player, stripe.change_evidence("я" * 150_000)).status == 200

    assert player.balance == 300
    assert player.post("/webhooks/stripe", b" " * (2 * 1024 * 1024 + 1)).code == "too_large"
    assert player.post("/webhooks/yookassa", b" " * 72_000).code == "too_large"
