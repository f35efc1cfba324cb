import pytest

from boosters.payments.models import CoinPack
from tests.support.backoffice import Staff, question_on, say_yes
from tests.support.providers.paying import PACKS


@pytest.fixture
def owner(game):
    return Staff()


def add_pack(owner, price, currency, provider="stripe"):
    form = {"code": "new", "provider": provider, "coins": 10, "price": price, "currency": currency, "on_sale": "on"}
    return owner.post(f"{PACKS}add/", form)


def errors_of(response):
    return {field: " ".join(errors) for field, errors in response.context["adminform"].form.errors.items()}


@pytest.mark.parametrize(
    ("provider", "price", "currency", "amount", "decimals"),
    [
        ("stripe", "0.50", "USD", 50, 2),
        ("stripe", "1 990,9", "rub", 199_090, 2),
        ("stripe", "500", "JPY", 500, 0),
        ("stripe", "1.250", "KWD", 1250, 3),
        ("stripe", "150", "ISK", 15_000, 2),
        ("yookassa", "1", "RUB", 100, 2),
    ],
    indirect=["provider"],
)
def test_a_price_is_typed_as_a_player_would_read_it_and_can_be_paid(
    owner, ivan, provider, price, currency, amount, decimals
):
    add_pack(owner, price, currency, provider.name)
    url = f"{PACKS}{CoinPack.objects.get(code='new').pk}/change/"

    assert owner.post(url, owner.form(url, "coinpack_form") | {"provider": provider.name}).status_code == 302
    offer = ivan.get("/shop").ok["coin_packs"][0]
    assert (offer["amount"], offer["currency"], offer["decimals"]) == (amount, currency.upper(), decimals)
    assert ivan.post("/payments", {"pack": "new"}).status == 201


@pytest.mark.parametrize(
    ("slip", "shown", "saved"),
    [
        ({"coins": 100}, ["Coins: 10 → 100", "Price: 9.90\xa0USD"], (100, 990)),
        ({"price": "0.99"}, ["Coins: 10", "Price: 9.90\xa0USD → 0.99\xa0USD"], (10, 99)),
    ],
)
def test_a_slip_in_a_pack_on_sale_asks_first(owner, slip, shown, saved):
    add_pack(owner, "9.90", "USD")
    pack = CoinPack.objects.filter(code="new")
    url = f"{PACKS}{pack.get().pk}/change/"

    asked = owner.post(url, owner.form(url, "coinpack_form") | {"provider": "stripe"} | slip)

    assert question_on(asked)[1:3] == shown
    assert pack.values_list("coins", "amount").get() == (10, 990)
    say_yes(asked)
    assert pack.values_list("coins", "amount").get() == saved


def test_what_is_no_price_is_refused_at_its_field(owner):
    typed = [(price, "USD", "price") for price in ("0", "-1", "1,000", "1000000", "NaN", "1e99", "", "dear")]
    typed += [("1.5", "JPY", "price"), ("1", "руб", "currency"), ("1", "", "currency")]

    for price, currency, field in typed:
        assert list(errors_of(add_pack(owner, price, currency))) == [field], (price, currency)


@pytest.mark.parametrize(
    ("provider_name", "price", "currency", "field", "words"),
    [
        ("stripe", "0.10", "USD", "price", "Stripe charges no less than 0.50\xa0USD"),
        ("stripe", "174", "HUF", "price", "no less than 175.00\xa0HUF"),
        ("stripe", "150.50", "ISK", "price", "only multiples of 1.00\xa0ISK"),
        ("stripe", "1.255", "KWD", "price", "only multiples of 0.010\xa0KWD"),
        ("stripe", "100", "RUR", "currency", "Stripe takes no payments in RUR"),
        ("stripe", "100", "XXX", "currency", "no payments in XXX"),
        ("yookassa", "100", "RUR", "currency", "no payments in RUR"),
        ("yookassa", "500", "JPY", "currency", "YooKassa takes no payments in JPY"),
        ("yookassa", "0.99", "RUB", "price", "no less than 1.00\xa0RUB"),
    ],
)
def test_a_pack_that_its_provider_would_refuse_is_refused_by_name(owner, provider_name, price, currency, field, words):
    assert words in errors_of(add_pack(owner, price, currency, provider_name))[field]
    assert not CoinPack.objects.filter(code="new").exists()


def test_such_a_pack_from_release_1_0_0_is_not_offered_and_can_be_withdrawn_but_not_put_back(owner, ivan, stripe):
    pack = CoinPack.objects.create(code="dime", provider="stripe", coins=1, amount=10, currency="USD")
    url = f"{PACKS}{pack.pk}/change/"
    form = {"code": "dime", "provider": "stripe", "coins": 1, "price": "0.10", "currency": "USD"}

    assert [offer["code"] for offer in ivan.get("/shop").ok["coin_packs"]] == ["stripe"]
    assert ivan.post("/payments", {"pack": "dime"}).code == "invalid"
    assert "No. Stripe charges no less than" in owner.read(PACKS)
    assert owner.post(url, form).status_code == 302
    assert list(errors_of(owner.post(url, form | {"on_sale": "on"}))) == ["price"]
