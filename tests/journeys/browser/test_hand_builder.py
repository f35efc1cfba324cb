"""The builder never replaces or loses what the player chose."""

import pytest
from playwright.sync_api import expect

from tests.support.geometry import SMALL_PHONE


@pytest.fixture
def player(new_guest):
    return new_guest()


def tray(tab):
    return tab.find(".tray .pick")


def name_field(tab):
    return tab.find(".bench input")


def advice_on(cards):
    estimate = {"mean": 0.5, "low": 0.4, "high": 0.6}
    weak_sides = [{"card": cards[0], "side": "right", "beaten_by": 0.97}]
    return {"cards": cards, "weak_sides": weak_sides, "points": estimate, "sectors": estimate}


def test_a_suggestion_does_not_take_the_place_of_cards_picked_while_it_loads(new_tab, player):
    suggested, others = [[card["code"] for card in player.open_booster()["cards"]] for _ in range(2)]
    tab = new_tab(token=player.token).go_to("/hand")
    held = []
    tab.page.route("**/hands/suggestion?set=all", lambda route: held.append(route))

    with tab.page.expect_request("**/hands/suggestion?set=all"):
        tab.press("Suggest a hand")
    tab.find(f".gallery [data-key={others[0]}]").click()
    held[0].fulfill(json=advice_on(suggested))

    tab.inspect("suggestion", ".offer button")
    expect(tab.find(".gallery [aria-pressed=true]")).to_have_attribute("data-key", others[0])
    tab.press("Use the suggestion")
    expect(tray(tab)).to_have_count(5)
    tab.press("Bring my cards back")
    expect(tab.find(".gallery [aria-pressed=true]")).to_have_attribute("data-key", others[0])


def test_a_hand_survives_play_leaving_the_screen_and_changes_made_elsewhere(new_tab, player):
    hand = player.save_hand()
    tab = new_tab(token=player.token).go_to(f"/hand/{hand['id']}")

    name_field(tab).fill("Renamed")
    tab.press("Play with this hand")
    expect(tab.find("option:checked").first).to_have_text("Renamed")

    tab.page.go_back()
    name_field(tab).fill("Half done")
    tray(tab).first.click()
    tab.page.reload()
    tab.sees("These changes from last time are not saved yet.")
    expect(name_field(tab)).to_have_value("Half done")
    expect(tray(tab)).to_have_count(4)
    tab.press("Discard the changes")
    expect(name_field(tab)).to_have_value("Renamed")

    tab.expected_failures.append("404")
    player.delete(f"/hands/{hand['id']}")
    tab.press("Save")
    tab.sees("had been deleted elsewhere, so it is saved as a new one.")
    (again,) = player.everything("/hands")
    assert (again["name"], again["cards"]) == ("Renamed", hand["cards"])
    assert tab.page.url.endswith(again["id"])

    player.patch(f"/hands/{again['id']}", {"name": "From the other tab"})
    name_field(tab).fill("From this tab")
    tab.press("Save")
    tab.sees("had been changed elsewhere, so yours is saved as a new one.")
    assert [hand["name"] for hand in player.everything("/hands")] == ["From this tab", "From the other tab"]

    name_field(tab).fill("Kept over a reload")
    player.delete(f"/hands/{tab.page.url.rpartition('/')[2]}")
    tab.page.reload()
    tab.press("Save")
    tab.sees("had been deleted elsewhere, so it is saved as a new one.")
    assert [hand["name"] for hand in player.everything("/hands")] == ["Kept over a reload", "From the other tab"]

    name_field(tab).fill("Mine")
    player.patch(f"/hands/{tab.page.url.rpartition('/')[2]}", {"name": "Theirs"})
    tab.page.reload()
    tab.press("Save")
    tab.sees("had been changed elsewhere, so yours is saved as a new one.")
    assert [hand["name"] for hand in player.everything("/hands")] == ["Mine", "Theirs", "From the other tab"]


def test_each_tab_has_a_draft_of_its_own_and_a_closed_tab_leaves_its_to_the_next(new_tab, player):
    first = new_tab(token=player.token).go_to("/hand")
    name_field(first).fill("In the first tab")
    second = first.another().go_to("/hand")
    expect(name_field(second)).to_have_value("My hand")
    name_field(second).fill("In the second tab")

    first.page.reload()
    expect(name_field(first)).to_have_value("In the first tab")

    second.page.goto("about:blank")
    expect(name_field(first.another().go_to("/hand"))).to_have_value("In the second tab")


def test_the_focus_stays_in_the_tray_as_it_is_emptied(new_tab, player):
    tab = new_tab(token=player.token).go_to(f"/hand/{player.save_hand()['id']}")
    tray(tab).last.focus()

    for _ in range(4):
        tab.page.keyboard.press("Enter")
        expect(tray(tab).last).to_be_focused()
    tab.page.keyboard.press("Enter")

    expect(tray(tab)).to_have_count(0)
    expect(tab.page.get_by_role("group", name="Your hand")).to_be_focused()


def test_in_russian_a_weak_side_reads_as_weak_and_a_second_divine_card_brings_a_warning(new_tab, player):
    boosters = [player.open_booster() for _ in range(12)]
    divine = [card["code"] for booster in boosters for card in booster["rewards"]]
    cards = [divine[0], *(card["code"] for card in boosters[0]["cards"][:4])]
    hand = player.post("/hands", {"name": "Боги", "cards": cards}).ok
    tab = new_tab(token=player.token, locale="ru-RU", size=SMALL_PHONE)
    tab.page.route("**/advice", lambda route: route.fulfill(json=advice_on(cards)))
    tab.go_to(f"/hand/{hand['id']}").sees("справа: уступает 97 % карт")
    expect(tab.find(".caution")).to_have_count(0)

    tray(tab).last.click()
    tab.find(f".gallery [data-key={divine[1]}]").click()
    tab.press("Сохранить")

    tab.sees("Рука сохранена.")
    expect(tab.find(".caution")).to_contain_text("можно взять только одну божественную карту")
    expect(tab.find(".caution")).to_be_in_viewport()
    tab.screenshot("divine")
    tab.go_to("/hands").inspect("divine-hands", ".saved .caution")
