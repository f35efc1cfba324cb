import re

from playwright.sync_api import expect

from tests.support.client import fetch
from tests.support.curating import picture
from tests.support.sites import wait_for


def test_a_curator_edits_reviews_publishes_and_rolls_back(site, chromium):
    server = site.serve()
    player = server.register("Иван")
    player.open_booster()

    def druid_in(version):
        wait_for(lambda: player.get("/cards").ok["version"] == version)
        return next(card for card in player.get("/cards").ok["results"] if card["code"] == "druid")

    shipped = druid_in(1)
    page = chromium.new_page(locale="en")
    page.goto(server.url + "/admin/catalog/draftcard/?q=друид")
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(re.search(r"Admin password: (\S+)", server.output)[1])
    page.get_by_role("button", name="Log in").click()

    page.get_by_label("druid: bottom").fill("9")
    page.get_by_role("button", name="Save values").click()
    expect(page.locator("#card-druid")).to_contain_text("not published")
    page.get_by_role("link", name="Upload pictures").click()
    page.get_by_label("Pictures").set_input_files(
        {"name": "druid.png", "mimeType": "image/png", "buffer": picture().read()}
    )
    page.get_by_role("button", name="Upload into the draft").click()

    expect(page.locator(".change")).to_contain_text("Bottom: 6 → 9")
    assert druid_in(1) == shipped
    page.get_by_label("Note", exact=True).fill("A sturdier druid")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Release 2 is live.")).to_be_visible()
    published = druid_in(2)
    assert (published["bottom"], fetch(server.url + published["art"])[1]["Content-Type"]) == (9, "image/webp")

    page.get_by_role("button", name="Roll back to release 1").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Roll back").click()
    expect(page.get_by_text("The draft is the same as the live release.")).to_be_visible()
    assert druid_in(3) == shipped
