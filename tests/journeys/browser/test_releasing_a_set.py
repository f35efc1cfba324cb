"""The walk through docs/curating.md's example, and a player who then collects it."""

from django.conf import settings
from playwright.sync_api import expect

from tests.journeys.browser.admin import admin_password, log_in
from tests.support.curating import picture


def test_a_curator_releases_the_example_and_a_player_collects_it(new_tab, site):
    server = site.serve()
    player = server.register("Иван")
    admin = new_tab(server)
    admin.page.goto(server.url + "/admin/catalog/cardset/")
    log_in(admin.page, admin_password(server))

    admin.press("Add card set")
    admin.send("Save", code="autumn_fair", name_ru="Осенняя ярмарка", name_en="The Autumn Fair", price="50")
    admin.press("Spreadsheets")
    admin.page.get_by_label("Spreadsheet:").set_input_files(settings.SOURCE_ROOT / "examples/autumn_fair.csv")
    admin.press("Preview")
    admin.sees("Cards to add: 20")
    admin.press("Import into the draft")
    admin.sees("The file is imported.")
    admin.press("The Autumn Fair")
    admin.press("Price and booster")
    admin.press("Booster’s picture")
    admin.page.get_by_label("New picture").set_input_files(
        {"name": "booster.png", "mimeType": "image/png", "buffer": picture().read()}
    )
    admin.press("Save")
    admin.sees("The booster’s picture is saved.")
    admin.press("The Autumn Fair")
    admin.press("Review and release")
    admin.press("Release the set")
    admin.sees("Cards: 20, boosters: 4, price of each: 50.")
    assert [each["code"] for each in player.get("/sets").ok["results"]] == ["base"]
    admin.page.get_by_role("alertdialog").get_by_role("button", name="Release the set").click()
    admin.sees("The set “The Autumn Fair” is released.")

    tab = new_tab(server, token=player.token).go_to("/shop")
    fair = tab.find(".set").filter(has_text="The Autumn Fair")
    expect(fair.locator("img[src*='/art/']").first).to_be_visible()
    fair.click()
    for _booster in range(4):
        tab.press("Buy for 50 coins")
        tab.press("Tear it open")
        tab.press("Turn them all")
        tab.sees("Fair draw, checked")
        tab.press("Back to the shop")
    tab.sees("The set is complete")
    tab.go_to("/album?set=autumn_fair").sees("You have 20 of the 20 cards.")
    assert player.balance == 100
