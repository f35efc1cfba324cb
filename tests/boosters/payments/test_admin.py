import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.db.models import F
from django.utils import timezone
from django.utils.html import strip_tags

from boosters.payments.models import CoinPack, Payment, Step
from collection.wallet.models import Entry
from collection.wallet.promo.models import PromoCode
from tests.support import backoffice
from tests.support.backoffice import Staff
from tests.support.database import everything_stored, without_triggers
from tests.support.factories import BoosterFactory, PaymentFactory, RedemptionFactory
from tests.support.providers.paying import PACKS, PAYMENTS, page_of, posted

REVENUE, CODES = f"{PAYMENTS}takings/", "/admin/promo/promocode/"


@pytest.fixture
def owner(game):
    return Staff(username="Хозяин")


def test_a_payment_is_found_by_any_of_its_ids_or_its_player(ivan, maria, stripe):
    payment, support = PaymentFactory(player=ivan.player, provider=stripe, paid=True), Staff("Support")
    PaymentFactory(player=maria.player, provider=stripe, paid=True)
    session = stripe.checkout_of(payment)

    for term in (
        " иван ",
        str(payment.pk),
        str(payment.pk)[:8],
        str(ivan.player.pk),
        session["id"],
        session["payment_intent"],
    ):
        assert list(support.get(PAYMENTS, {"q": term}).context["cl"].result_list) == [payment]
    assert page_of(payment) in support.read(backoffice.page_of(ivan.player))


def test_support_can_have_the_provider_asked_and_reads_the_history(ivan, provider):
    payment, support = PaymentFactory(player=ivan.player, provider=provider, paid=True), Staff("Support")
    provider.refund(payment, 250)
    provider.faults.append(401)

    assert "could not be asked: HTTP 401" in support.post(page_of(payment), {"action": "check"}, follow=True).text
    page = support.post(page_of(payment), {"action": "check"}, follow=True).text

    assert posted() == [500, -125]
    assert f"partly refunded -2.50 {provider.currency} -125 support" in " ".join(strip_tags(page).split())


def test_rights_are_kept_and_nobody_edits_a_payment(owner, ivan, stripe):
    page = page_of(PaymentFactory(player=ivan.player, provider=stripe, paid=True))
    Group.objects.create(name="Own").permissions.set(Permission.objects.filter(codename__startswith="view_"))
    curator, support, viewer = Staff("Curator"), Staff("Support"), Staff("Own")
    before = everything_stored()

    assert {curator.get(url).status_code for url in (PAYMENTS, page, REVENUE, PACKS, CODES)} == {403}
    assert curator.post(page, {"action": "check"}).status_code == 403
    assert {support.get(url).status_code for url in (REVENUE, PACKS, f"{CODES}add/")} == {403}
    assert viewer.post(page, {"action": "accept"}).status_code == 403
    assert "10.00" in viewer.read(f"{PACKS}{CoinPack.objects.get(code='stripe').pk}/change/")
    assert {owner.post(url).status_code for url in (f"{PAYMENTS}add/", page.replace("change", "delete"))} == {403}
    assert owner.post(page, {"status": "refunded"}).status_code == 400
    assert everything_stored() == before


def test_the_chart_has_each_day_s_revenue_by_currency_and_its_coins(owner, ivan, maria, stripe, yookassa):
    early = PaymentFactory(player=ivan.player, provider=stripe, paid=True)
    with without_triggers():
        for history in (Step, Entry):
            history.objects.update(created_at=F("created_at") - timedelta(days=40))
    stripe.notify(ivan, stripe.refund(early, 400))
    Payment.objects.update(test=False)
    PaymentFactory(player=maria.player, provider=yookassa, paid=True)
    BoosterFactory(player=maria.player)

    month, quarter = (owner.get(REVENUE, {"days": days}).context for days in ("odd", 90))

    today = timezone.now().date()
    assert [column.title for column in quarter["columns"][:2]] == ["Revenue", "Test payments"]
    assert quarter["rows"] == [
        (today, ["-4.00\xa0USD", "10.00\xa0RUB", "500", "100", "200"]),
        (today - timedelta(days=40), ["10.00\xa0USD", "0.00\xa0RUB", "1,400", "0", "0"]),
    ]
    assert month["rows"] == quarter["rows"][:1]
    ((_title, _colour, (income, refund)),) = quarter["charts"][0].series
    assert income.height / refund.height == pytest.approx(2.5)
    assert income.y + income.height == pytest.approx(refund.y)


@pytest.fixture
def pages(ivan, stripe):
    pack, code = CoinPack.objects.get(code="stripe"), PromoCode.objects.create(code="снег", amount=1)
    forms = [f"{PACKS}add/", f"{PACKS}{pack.pk}/change/", f"{CODES}add/", f"{CODES}{code.pk}/change/"]
    payment = PaymentFactory(player=ivan.player, provider=stripe, paid=True)
    held = PaymentFactory(provider=stripe, player__username="Пётр")
    stripe.notify(ivan, stripe.pay(held, amount=1200))
    stripe.refusal = "No"
    ivan.post("/payments", {"pack": "stripe"})
    stripe.refusal = None
    payments = map(page_of, [payment, held, Payment.objects.get(status="cancelled")])
    return [PAYMENTS, *payments, REVENUE, PACKS, CODES, backoffice.page_of(ivan.player), *forms]


def test_no_page_asks_more_of_the_database_as_payments_grow(owner, ivan, stripe, pages):
    before = [owner.count_queries(url) for url in pages]
    first = Payment.objects.get(status="paid")
    for number in range(3):
        stripe.notify(ivan, stripe.refund(first, 100))
        PaymentFactory(player=ivan.player, provider=stripe)
        payment = PaymentFactory(provider=stripe, paid=True)
        RedemptionFactory(player=payment.player, promo_code__code=f"c{number}", promo_code__amount=1)

    assert [owner.count_queries(url) for url in pages] == before


def test_every_page_is_in_russian_with_nothing_inline(owner, pages):
    owner.post("/language", {"language": "ru"})
    names = {"English", "UTC", "API", "USD", "RUB", "rub", "Stripe", "stripe", "Kassa"}

    for url in pages:
        page = owner.read(url)
        text = re.sub(r"<code>.*?</code>|<[^>]*>", " ", page)
        assert set(re.findall(r"(?<![&#])\b[A-Za-z]{3,}", text)) <= names, url
        assert not re.search(r"<style|<script(?![^>]*\bsrc=)|<[^>]*\s(?:style|on[a-z]+)=", page), url
        assert not re.search(r'(x|y\d?|width|height)="\d+,', page), url
