from boosters.payments.models import Payment
from tests.support.factories import PaymentFactory
from tests.support.providers.paying import buy, posted
from tests.support.providers.yookassa import event


def test_a_body_without_a_plain_id_is_malformed_and_asks_nothing(ivan, yookassa):
    bodies = [b"", b"\xff", b"[]", b"[" * 30_000, {}, {"event": 1, "object": {}}, {"object": "id"}]
    bodies += [event("payment.succeeded", {"id": id}) for id in ("../me", "a?b", "", "a\n", "a" * 65, 1, None)]

    assert {ivan.post("/webhooks/yookassa", body).code for body in bodies} == {"malformed"}
    assert yookassa.calls == []


def test_a_made_up_id_or_another_kind_of_event_is_acknowledged_and_leaves_nothing(ivan, yookassa):
    for kind in ("payment.succeeded", "refund.succeeded", "payout.succeeded"):
        assert yookassa.notify(ivan, event(kind, {"id": "made-up"})).status == 200
    assert not Payment.objects.exists()


def test_another_payment_s_id_with_one_s_own_metadata_credits_only_its_owner(ivan, maria, yookassa):
    unpaid, paid = (PaymentFactory(player=each.player, provider=yookassa) for each in (ivan, maria))
    forged = yookassa.pay(paid)
    forged["object"]["metadata"] = yookassa.checkout_of(unpaid)["metadata"]

    yookassa.notify(ivan, forged)

    assert (ivan.balance, maria.balance) == (300, 800)


def test_a_refund_named_only_by_its_own_id_is_traced(ivan, yookassa):
    refund = yookassa.refund(PaymentFactory(player=ivan.player, provider=yookassa, paid=True), 1000)["object"]

    yookassa.notify(ivan, event("refund.succeeded", {"id": refund["id"]}))

    assert posted() == [500, -500]


def test_the_api_s_address_may_be_given_without_its_version(ivan, yookassa, settings):
    settings.YOOKASSA_API_URL = yookassa.url + "/"

    buy(ivan, yookassa)

    assert posted() == [500]
