"""What staff enter in the admin is neither lost nor sent twice."""

import pytest
from playwright.sync_api import expect

from tests.journeys.browser.admin import admin_password, log_in
from tests.support.curating import DRAFT, picture
from tests.support.sites import Site


@pytest.fixture(scope="module")
def server(tmp_path_factory, site_template):
    """Of its own, since these tests edit the draft."""
    with Site(tmp_path_factory.mktemp("admin"), site_template) as site:
        yield site.serve()


@pytest.fixture
def tab(new_tab, server):
    tab = new_tab()
    tab.page.goto(server.url + "/admin/")
    log_in(tab.page, admin_password(server))
    return tab


def test_a_grant_sent_again_after_a_reload_and_back_asks_first(tab, server):
    ivan = server.register("Иван")
    tab.page.goto(f"{server.url}/admin/accounts/player/{ivan.get('/me').ok['id']}/")

    def grant():
        tab.find("[name=grant-amount]").fill("50")
        tab.find("[name=grant-reason]").fill("Lost in an outage")
        tab.control("Change the balance").dblclick()

    grant()
    tab.sees("Balance changed by +50")
    tab.page.reload()
    tab.page.go_back()
    grant()

    tab.sees("Do the same again?")
    tab.press("Cancel")
    expect(tab.find("#question")).to_be_hidden()
    assert ivan.balance == 350
    tab.press("Change the balance")
    tab.press("Do it again")
    expect(tab.find(".balance")).to_have_text("400")


def test_a_chosen_picture_outlives_refusals_and_is_saved(tab, server):
    tab.page.goto(f"{server.url}{DRAFT}nun/change/")
    tab.find("[name=picture]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": picture().read()})
    for code, refusal in [("zombie", "Another card has the code"), ("?", "Latin letters")]:
        tab.find("[name=code]").fill(code)
        tab.press("Save and continue editing")
        tab.sees(refusal)
        tab.sees("Your files are still chosen")

    tab.find("[name=code]").fill("nun")
    tab.press("Save and continue editing")

    expect(tab.find(".card-page img[src^='/art/']")).to_be_visible()


def test_typed_values_outlive_a_filter_a_lost_connection_and_the_end_of_the_session(tab, server):
    warnings = []
    tab.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    tab.page.goto(f"{server.url}{DRAFT}?q=druid")
    tab.press("Elves")
    tab.page.wait_for_url("**race__exact=elves*")
    assert warnings == []

    tab.page.get_by_label("druid: bottom").fill("9")
    for way_out in ("Undead", "Search", "Русский"):
        tab.press(way_out)
    with tab.page.expect_event("dialog"):
        tab.page.evaluate("location.reload()")
    assert warnings == ["confirm", "confirm", "confirm", "beforeunload"]

    tab.expected_failures.append("ERR_INTERNET_DISCONNECTED")
    tab.page.context.set_offline(True)
    tab.press("Save values")
    tab.sees("The site does not answer")
    tab.page.context.set_offline(False)
    tab.page.context.clear_cookies(name="sessionid")
    tab.press("Send again")
    with tab.page.context.expect_page() as opened:
        tab.press("Log in again in a new tab, then come back here.")
    log_in(opened.value, admin_password(server))
    tab.press("Send again")

    tab.sees("Cards saved in the draft: 1.")
    expect(tab.page.get_by_label("druid: bottom")).to_have_value("9")
    assert len(warnings) == 4
