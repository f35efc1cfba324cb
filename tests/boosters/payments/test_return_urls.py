import pytest

from boosters.payments.models import Payment

APP = "https://app.example/paid"


@pytest.mark.parametrize(
    ("listed", "beginning"),
    [
        (APP, f"{APP}?"),
        ("mygame://shop?tab=coins", "mygame://shop?tab=coins&"),
        ("https://app.example/?lang=ru#/shop", "https://app.example/?lang=ru#/shop?"),
    ],
)
def test_a_payment_returns_to_the_listed_address_that_it_names(ivan, provider, settings, listed, beginning):
    settings.PAYMENT_RETURN_URLS = ["https://other.example", listed]

    payment = ivan.post("/payments", {"pack": provider.name, "return_url": listed}).ok

    assert provider.return_url(payment) == f"{beginning}payment={payment['id']}"
    assert provider.give_up_url(payment).removesuffix("&unpaid=1") == provider.return_url(payment)


def test_an_address_that_only_resembles_a_listed_one_is_refused(ivan, provider, settings):
    settings.PAYMENT_RETURN_URLS = [APP]

    for address in (f"{APP}/../away", f"{APP}?next=away", "https://app.example", APP.replace("example", "example.org")):
        refusal = ivan.post("/payments", {"pack": provider.name, "return_url": address})
        assert (refusal.code, list(refusal.body["errors"])) == ("invalid", ["return_url"])

    assert (provider.calls, Payment.objects.count()) == ([], 0)


def test_a_retry_must_name_the_same_address_even_if_it_is_no_longer_listed(ivan, provider, settings):
    settings.PAYMENT_RETURN_URLS = [APP]
    order = {"pack": provider.name, "return_url": APP}
    first = ivan.post("/payments", order, idempotency_key="once").ok
    settings.PAYMENT_RETURN_URLS = []

    assert ivan.post("/payments", order, idempotency_key="once").ok == first
    assert ivan.post("/payments", {"pack": provider.name}, idempotency_key="once").code == "idempotency_key_reused"
