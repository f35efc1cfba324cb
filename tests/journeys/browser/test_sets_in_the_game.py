import os

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.journeys.browser.test_fairness import faults, rewrite
from tests.journeys.browser.test_hand_builder import advice_on
from tests.support.browser import PHONE

RELEASE = """
from datetime import UTC, datetime
from tests.support.sets import release_set

release_set("winter", size=10, price=50)
release_set("spring", size=120, on_sale_from=datetime(2200, 3, 1, 12, tzinfo=UTC))
"""


@pytest.fixture
def site(site):
    """Its shell can import the tests' helpers."""
    site.env["PYTHONPATH"] += f"{os.pathsep}{settings.SOURCE_ROOT}"
    return site


def look_again(tab):
    """As when the player comes back to the tab, which saves waiting for the shop's next look."""
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def open_a_booster(tab):
    tab.press("Buy for 50 coins")
    tab.press("Tear it open")
    tab.press("Turn them all")


def test_sets_released_while_tabs_are_open_are_bought_checked_and_played(new_tab, site):
    server = site.serve()
    player = server.register("Иван")
    player.open_booster()
    tab = new_tab(server, token=player.token, size=PHONE).go_to("/shop")
    tab.sees("Twelve boosters make the whole collection")
    tab.find("[name=code]").fill("half typed")
    builder = tab.another().go_to("/hand")
    builder.sees("Suggest a hand")

    site.succeed("shell", "--command", RELEASE)

    look_again(tab)
    tab.sees("New set: Set spring")
    expect(tab.find("[name=code]")).to_have_value("half typed")
    tab.press("All sets")
    tab.inspect("sets", ".set")
    expect(tab.find(".set")).to_contain_text(["37 of 96 cards100 coins", "0 of 10 cards50 coins", "On sale from Mar"])
    tab.find(".set").last.click()
    expect(tab.find(".shelf li")).to_have_count(24)
    expect(tab.find(".stall button")).to_have_count(0)

    tab.go_to("/").press("New set: Set winter")
    expect(tab.find(".odds b")).to_have_text(["50%"] * 10)
    open_a_booster(tab)
    tab.sees("Fair draw, checked")
    tab.press("Back to the shop")
    rewrite(tab, "**/open", lambda booster: booster.update(rewards=booster["cards"][:1], set="spring"))
    open_a_booster(tab)
    tab.press("Accept the gift")
    assert faults(tab) == [
        "It drew from exactly the cards that you lacked.",
        "It brought no divine card, as an expansion has none.",
    ]
    tab.press("Back to the shop")
    tab.sees("The set is complete")
    tab.find(".stall").get_by_role("link", name="Album").click()
    tab.sees("You have 10 of the 10 cards.")

    cards = [f"winter_{number}" for number in range(5)]
    builder.page.route("**/hands/suggestion?set=all", lambda route: route.fulfill(json=advice_on(cards)))
    builder.press("Suggest a hand")
    expect(builder.find(".gallery [aria-pressed=true]")).to_have_count(5)
    expect(builder.find(".gallery .pick")).to_have_count(120)
    builder.press("Show more")
    expect(builder.find(".gallery .pick")).to_have_count(96 + 10 + 120)

    hand = player.post("/hands", {"name": "Winter", "cards": cards}).ok
    tab.go_to("/hand").page.get_by_role("combobox", name="Set").select_option("winter")
    expect(tab.find(".gallery .pick")).to_have_count(10)
    tab.go_to(f"/play?hand={hand['id']}").press("Play a bot")
    tab.find(".rack [data-key=winter_0]").wait_for()
    player.post(f"/matches/{tab.match['id']}/resign")
    tab.sees("Fair draw, checked")
