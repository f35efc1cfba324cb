"""The main journey in a second engine, at the size of a phone."""

import pytest
from selenium.webdriver import Keys

from tests.support.factories import PASSWORD
from tests.support.firefox import FirefoxTab, launch_firefox
from tests.support.geometry import SMALL_PHONE


@pytest.fixture
def tab(server):
    with launch_firefox(SMALL_PHONE) as driver:
        tab = FirefoxTab(driver, server.url)
        yield tab
    assert tab.errors == []


def test_from_a_lesson_to_a_booster_a_hand_a_match_its_analysis_and_an_account(tab):
    tab.go_to("/")
    tab.press("Learn in two minutes")
    tab.drag(".rack.to-move .held", "[data-sector='2']")
    tab.sees("That sector is yours.")
    tab.screenshot("tutorial")
    assert tab.hidden_parts(".speech", ".notes .primary") == []

    tab.go_to("/shop")
    tab.press("Buy for 100\u00a0coins")
    tab.press("Tear it open")
    tab.press("Turn them all")
    tab.sees("Fair draw, checked")
    tab.screenshot("booster")
    drawn = {card["code"] for card in tab.api.everything("/boosters")[0]["cards"]}

    tab.press("Build a hand")
    for code in drawn:
        tab.click(f".gallery [data-key={code}]")
    tab.press("Save")
    tab.sees("The hand is saved.")
    tab.screenshot("builder")
    tab.press("Play with this hand")
    tab.find(".way")
    tab.press("Play a bot")

    tab.find(".rack.to-move")
    tab.screenshot("match")
    assert tab.hidden_parts(".footing .button") == []
    while "ending" not in tab.find(".rack.to-move, .ending").get_attribute("class"):
        tab.click(".rack.to-move .held")
        tab.click(".sector.open")
    tab.sees("Fair draw, checked")
    tab.screenshot("ending")
    (match,) = tab.api.everything("/matches")
    assert {card["code"] for card in tab.api.get(f"/matches/{match['id']}").ok["deals"][0][0]} == drawn
    assert len(tab.all(".sector > .mine")) == match["score"][0]
    assert tab.find(".ending h2").text == ["Victory", "Defeat"][match["result"]["winner"]]
    assert tab.hidden_parts(".ending .button") == []

    tab.press("Replay")
    tab.press("Next move")
    tab.find(".comment strong")
    tab.screenshot("replay")
    assert len(tab.all(".sector.free")) == 8
    assert tab.hidden_parts(".stepper .button", ".comment strong") == []

    tab.go_to("/signup")
    tab.find("[name=username]").send_keys("Лисичка")
    tab.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    tab.sees("Your account is ready.")
    assert tab.api.get("/me").ok["username"] == "Лисичка"
    assert len(tab.api.everything("/hands")) == 1
