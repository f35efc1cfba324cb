"""Signing in with oidc-provider-mock, and from Telegram."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.lost_answers import NO_ANSWER
from tests.support.sign_in import environment_for, init_data, mock_issuer, telegram_proof
from tests.support.sites import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory, site_template):
    with mock_issuer() as issuer, Site(tmp_path_factory.mktemp("sign-in"), site_template) as site:
        site.env |= environment_for("mock", issuer)
        yield site.serve()


def with_issuer(tab):
    """The mock's page would load its styles from the internet."""
    tab.page.route(lambda url: url.startswith("https:"), lambda route: route.fulfill(content_type="text/css"))
    tab.page.route("**/favicon.ico", lambda route: route.fulfill(status=204))
    return tab


def authorize(tab, button, subject="alice"):
    tab.press(button)
    tab.find("input[name=sub]").fill(subject)
    tab.find("input[name=sub]").press("Enter")


def test_a_guest_signs_in_through_an_issuer_sets_a_password_and_comes_back_elsewhere(new_tab, new_guest):
    guest, other_guest = new_guest(), new_guest()
    guest.open_booster()
    other_guest.open_booster()
    guest_id = guest.get("/me").ok["id"]
    tab = with_issuer(new_tab(token=guest.token)).go_to("/signup?next=/album")
    tab.expected_failures.append("ERR_FAILED")
    tab.page.route("**/auth/oidc", lambda route: (route.fetch(), route.abort()), times=1)

    authorize(tab, "Continue with Mock")
    tab.sees(NO_ANSWER)
    tab.press("Try again")

    tab.sees("You have 37 of the 96 cards.")
    me = tab.api.get("/me").ok
    assert (me["id"], me["is_guest"]) == (guest_id, False)

    tab.go_to("/account").press("Delete the account")
    tab.inspect("confirm-first", "dialog")
    tab.find("dialog .dismiss").click()
    tab.control = lambda name, control=tab.control: control(name).first  # two panels have the button
    authorize(tab, "Confirm with Mock")
    tab.send("Set the password", new_password=PASSWORD)
    tab.sees("The password is set.")

    tab.page.goto(f"{tab.url}/sign-in/mock?code=of-an-attacker&state=theirs")
    tab.sees("was begun in another tab")

    other = with_issuer(new_tab(token=other_guest.token)).go_to("/login")
    authorize(other, "Continue with Mock")
    other.press("Leave the guest")
    other.sees(f"You are logged in as {me['username']}.")


def test_telegram_signs_in_by_itself_only_if_nobody_is_signed_in(tab):
    def open_from_telegram(*user):
        tab.page.goto("about:blank")
        tab.page.goto(f"{tab.url}/#/album?{urlencode({'tgWebAppData': init_data(*user), 'tgWebAppVersion': 8})}")

    tab.expected_failures.append("ERR_FAILED")
    tab.page.route("**/auth/telegram", lambda route: route.abort(), times=1)
    open_from_telegram(42, "Пётр")
    tab.sees(NO_ANSWER)
    expect(tab.control("Continue with Telegram")).to_be_visible()

    open_from_telegram(42, "Пётр")
    tab.sees("You are logged in as Пётр.")
    expect(tab.page).to_have_url(f"{tab.url}/#/album")
    token = tab.api.token

    open_from_telegram(42, "Пётр")
    tab.sees("You have 32 of the 96 cards.")

    open_from_telegram(666, "Mallory")
    tab.sees("Continue as Mallory (@private_handle) from Telegram?")
    tab.press("Cancel")
    tab.sees("You have 32 of the 96 cards.")
    assert tab.api.token == token

    tab.api.post("/me/password", {"new_password": PASSWORD} | tab.api.post("/me/confirm", telegram_proof()).ok)
    identity = tab.api.get("/me/identities").ok["results"][0]["id"]
    tab.api.post("/me/identities/unlink", {"identity": identity, "password": PASSWORD})
    # Mallory's data are still in the tab, but it is no tab of Telegram's.
    tab.go_to("/account").sees("To link Telegram, open the game from its bot.")
    expect(tab.control("Link Telegram")).to_have_count(0)
