import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.geometry import SMALL_PHONE
from tests.support.lost_answers import lose_answers
from tests.support.providers.stripe import Stripe
from tests.support.providers.yookassa import YooKassa
from tests.support.sites import Site

STOCK = """
from boosters.payments.models import CoinPack
from collection.wallet.actions import set_economy
from collection.wallet.promo.models import PromoCode

CoinPack.objects.create(code="kronur", provider="stripe", coins=100, amount=15000, currency="ISK")
PromoCode.objects.create(code="ВЕСНА", amount=50)
set_economy(welcome_coins=949)
"""
SALE = """
from datetime import timedelta
from django.utils.timezone import now

Sale.objects.create(card_set_id="base", percent=25, starts_at=now(), ends_at=now() + timedelta(hours=26.5))
"""
END_SALE = "from django.utils.timezone import now; Sale.objects.update(ends_at=now())"
PRESS_AS_THE_PRICE_RISES = """main => new MutationObserver(() => setTimeout(() => {
    if (!main.querySelector(".sale")) main.querySelector("[data-key=buy]")?.click();
})).observe(main.querySelector(".wares"), {childList: true})"""


@pytest.fixture(scope="module")
def stripe():
    with Stripe() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def yookassa():
    with YooKassa() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def shop_site(tmp_path_factory, site_template, stripe, yookassa):
    with Site(tmp_path_factory.mktemp("shop"), site_template) as site:
        site.env |= {f"MORIGARD_{name}": value for name, value in (stripe.settings | yookassa.settings).items()}
        yield site


@pytest.fixture(scope="module")
def server(shop_site):
    """Sells coins through both providers. A new player can afford nine boosters."""
    server = shop_site.serve()
    shop_site.succeed("shell", "--command", STOCK)
    return server


def pack(tab, provider, coins):
    return tab.page.get_by_role("group", name=provider).get_by_role("button", name=f"{coins} coins")


def go_to_checkout(tab, provider, coins):
    tab.page.route(f"{provider.url}/**", lambda route: route.fulfill(content_type="text/html", body="Checkout"))
    pack(tab, provider.name, coins).click()
    tab.page.wait_for_url(f"{provider.url}/**")
    return {"checkout_url": tab.page.url}


def test_from_too_few_coins_to_the_pack_that_covers_them(new_tab, server, stripe):
    player = server.register("Иван")
    for _ in range(9):
        player.post("/boosters")
    tab = new_tab(token=player.token).go_to("/shop")
    tab.expected_failures += ["402", "409"]

    tab.find("[name=code]").fill(" весна ")
    tab.press("Redeem")
    expect(tab.find(".entry").first).to_contain_text("Promo codeВЕСНА")
    tab.sees("You are 1 coin short")
    tab.press("Buy for 100 coins")
    tab.sees("Earn more in matches, or top up")
    expect(tab.find("main[aria-busy]")).to_have_count(0)
    tab.press("Packs")
    expect(tab.find("#top-up")).to_be_focused()
    tab.sees("You need 201 more coins for the last 3 boosters")
    for provider in ("Stripe", "YooKassa"):
        expect(pack(tab, provider, 500)).to_contain_text("Covers what you need")
        expect(pack(tab, provider, 900)).to_contain_text("699 more than you need")
    expect(tab.find(".covers")).to_have_count(2)
    expect(pack(tab, "Stripe", 100)).to_have_text("100 coinsISK 150")
    tab.inspect("top-up", ".coin-packs")

    stripe.refusal = "Not today"
    pack(tab, "Stripe", 500).click()
    tab.sees("refused this purchase. Nothing has been charged")
    stripe.refusal = None
    payment = go_to_checkout(tab, stripe, 500)
    tab.page.goto(stripe.give_up_url(payment))
    tab.sees("You did not pay")
    tab.inspect("unpaid", ".outcome")
    tab.press("Back to the checkout")
    tab.page.wait_for_url(payment["checkout_url"])

    stripe.notify(server.client(), stripe.start_debit(payment))
    tab.page.goto(stripe.return_url(payment))
    tab.sees("Waiting for your bank")
    stripe.notify(server.client(), stripe.pay(payment))
    tab.sees("The payment went through")
    expect(tab.find(".purse")).to_have_text("599")
    id = player.everything("/payments")[0]["id"]
    expect(tab.find(".entry").first).to_contain_text(f"$3.99 · Stripe · {id[:8]}")


def test_the_shop_follows_a_sale_and_a_press_meant_for_another_price_costs_no_more(new_tab, server, shop_site):
    player = server.register("Анна")
    tab = new_tab(token=player.token, size=SMALL_PHONE).go_to("/shop")
    late = tab.another().go_to("/shop")
    late.sees("Buy for 100 coins")
    regular = player.get("/sets").ok
    late.page.route("**/sets", lambda route: route.fulfill(json=regular))

    shop_site.succeed("shell", "--command", SALE)

    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.find(".sale")).to_contain_text("75 coins Regular price: 100Sale ends in 1 day 2 hr")
    tab.inspect("sale", ".sale")
    buy = tab.control("Buy for 75 coins").bounding_box()
    assert buy["y"] + buy["height"] < tab.control("Album").bounding_box()["y"]
    late.press("Buy for 100 coins")
    late.sees("you paid only 75 coins")

    tab.find("main").evaluate(PRESS_AS_THE_PRICE_RISES)
    shop_site.succeed("shell", "--command", END_SALE)

    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.sees("The price has gone up to 100 coins")
    expect(tab.find(".sale, [aria-busy]")).to_have_count(0)
    assert player.balance == 949 - 75


def test_a_lost_answer_back_from_an_unpaid_checkout_and_a_return_as_someone_else(new_tab, server, yookassa):
    player = server.register("Мария")
    tab = new_tab(token=player.token).go_to("/shop")
    lose_answers(tab, pack(tab, "YooKassa", 200).click)
    payment = go_to_checkout(tab, yookassa, 200)
    assert [started["checkout_url"] for started in player.everything("/payments")] == [payment["checkout_url"]]

    with tab.page.expect_response("**/payments/*"):
        tab.page.go_back()
    yookassa.notify(server.client(), yookassa.claim_paid(payment))  # only so that the server checks at once
    tab.sees("You did not pay")

    yookassa.notify(server.client(), yookassa.pay(payment))
    fresh, other = new_tab(), new_tab(token=server.register("Пётр").token)
    other.expected_failures.append("404")
    for each in (fresh, other):
        each.page.goto(yookassa.return_url(payment))
        each.sees("Log in to see this payment")
    assert fresh.page.evaluate("localStorage['morigard.token']") is None
    other.inspect("not-yours", ".outcome")
    other.press("Use another account")
    other.send("Log in", username="Мария", password=PASSWORD)
    other.sees("The payment went through")
