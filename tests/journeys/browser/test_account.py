import json

import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.providers.stripe import Stripe

STOCK = """
from boosters.payments.models import CoinPack
from collection.wallet.promo.models import PromoCode

CoinPack.objects.create(code="chest", provider="stripe", coins=777, amount=399, currency="USD")
PromoCode.objects.create(code="ВЕСНА", amount=50)
"""


@pytest.fixture
def stripe(site):
    with Stripe() as stand_in:
        site.env |= {f"MORIGARD_{name}": value for name, value in stand_in.settings.items()}
        yield stand_in


def send(tab, button, **fields):
    form = tab.find("form").filter(has=tab.control(button))
    for name, value in fields.items():
        form.locator(f"[name={name}]").fill(value)
    tab.press(button)


def test_a_promo_code_a_refusal_and_a_top_up(new_tab, site, stripe):
    server = site.serve()
    site.succeed("shell", "--command", STOCK)
    player = server.register("Иван")
    for _ in range(3):
        player.post("/boosters")
    tab = new_tab(server, token=player.token).go_to("/shop")
    tab.expected_failures.append("402")

    send(tab, "Redeem", code=" весна ")
    expect(tab.find(".purse")).to_have_text("50")
    tab.press("Buy for 100 coins")
    tab.sees("You do not have enough coins. Play matches to earn more")
    tab.find(".coin-packs").scroll_into_view_if_needed()
    tab.inspect("top-up", ".coin-packs")

    tab.page.route(f"{stripe.url}/**", lambda route: route.fulfill(content_type="text/html", body="Checkout"))
    tab.press("777 coins $3.99")
    tab.page.wait_for_url(f"{stripe.url}/**")
    (payment,) = player.everything("/payments")
    tab.page.goto(stripe.return_url(payment))
    tab.sees("Waiting for the payment")
    stripe.notify(server.client(), stripe.pay(payment))

    tab.sees("The payment went through")
    expect(tab.find(".purse")).to_have_text("827")
    tab.sees("Top-up")


def test_an_account_from_its_address_to_its_erasure(new_tab, server):
    old = new_tab(token=server.register("Забава").token).go_to("/account")
    send(old, "Save the address", email="zabava@example.com", password=PASSWORD)
    old.sees("The address is saved.")

    new = new_tab().go_to("/login")
    new.press("Forgot the password?")
    send(new, "Send me a link", email="zabava@example.com")
    new.page.goto(server.wait_for_output(r"Забава\n(\S+/#/reset/\S+)\n")[1])
    send(new, "Set the password", password="a second password")
    new.press("Account: Забава")

    old.expected_failures.append("401")
    old.press("Album")
    old.sees("Your session has ended. Log in again to carry on.")

    send(new, "Change the password", password="a second password", new_password="a third password")
    new.sees("The password is changed.")
    with new.page.expect_download() as saving:
        new.press("Download my data")
    assert "zabava@example.com" in json.dumps(json.loads(saving.value.path().read_text()))

    new.press("Delete the account")
    send(new, "Delete for good", password="a third password")
    new.sees("The account is deleted")
    assert server.client().post("/auth/login", {"username": "Забава", "password": "a third password"}).status == 401
