from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.lost_answers import lose_answers
from tests.support.sites import wait_for

MARKUP = "<img src=x> & co"


def test_from_guest_to_booster_to_hand_to_a_finished_match_and_an_account(tab, new_tab):
    tab.go_to("/shop").press("Buy for 100 coins")
    tab.press("Tear it open")
    tab.press("Turn them all")
    tab.sees("Fair draw, checked")
    (booster,) = tab.api.everything("/boosters")
    expect(tab.find(".drawn .name")).to_have_text([card["name"] for card in booster["cards"]])

    tab.press("Build a hand")
    tab.page.get_by_label("Search").fill(" ZOMB")
    tab.find(".gallery .locked").click()
    tab.sees("once all twelve boosters are open. Open 11 more.")
    tab.page.keyboard.press("Escape")
    tab.page.get_by_label("Search").clear()
    for card in booster["cards"]:
        tab.find(f".gallery [data-key={card['code']}]").click()
    tab.page.get_by_label("Name", exact=True).fill(MARKUP)
    tab.press("Save")
    tab.press("Play with this hand")

    expect(tab.find("option:checked").first).to_have_text(MARKUP)
    tab.press("Play a bot")
    tab.play_to_the_end()
    match = tab.match
    assert {card["code"] for card in match["deals"][0][0]} == {card["code"] for card in booster["cards"]}
    assert tab.owners() == "".join("GR"[placed["owner"]] for placed in match["board"])
    expect(tab.find(".ending h2")).to_have_text(["Victory", "Defeat"][match["result"]["winner"]])
    tab.sees("Fair draw, checked")

    tab.press("Share")
    onlooker = new_tab()
    onlooker.page.goto(tab.page.get_by_label("Replay link").input_value())
    onlooker.press("Next move")
    expect(onlooker.find(".comment strong")).to_be_visible()
    onlooker.find(".track button").last.click()
    expect(onlooker.find(".sector.free")).to_have_count(0)
    assert onlooker.owners() == tab.owners()
    onlooker.sees("Draw partly checked")

    tab.expected_failures.append("400")
    as_guest = tab.api
    tab.go_to("/signup").page.get_by_label("Name").fill("Василиса")
    tab.page.get_by_label("Password").fill("password")
    tab.press("Sign up")
    tab.sees("too common")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.press("Sign up")
    tab.sees("Your account is ready.")
    wait_for(lambda: as_guest.get("/me").status == 401)

    onlooker.go_to("/login?next=/hands").page.get_by_label("Name").fill("василиса")
    onlooker.page.get_by_label("Password").fill(PASSWORD)
    onlooker.page.keyboard.press("Enter")
    onlooker.sees(MARKUP)


def test_neither_a_double_click_nor_lost_answers_buy_twice(tab):
    tab.go_to("/shop").control("Buy for 100 coins").dblclick()
    tab.sees("Tear it open")
    assert tab.api.balance == 1100

    tab.go_to("/shop")
    lose_answers(tab, lambda: tab.press("Buy for 100 coins"))
    tab.page.reload()
    tab.press("Buy for 100 coins")

    tab.sees("Tear it open")
    assert tab.api.balance == 1000


def test_a_purchase_whose_answer_was_lost_does_not_swallow_a_later_one(tab):
    tab.go_to("/shop").sees("Buy for 100 coins")
    tab.page.route("**/boosters", lambda route: route.fetch())
    tab.press("Buy for 100 coins")
    (unanswered,) = wait_for(lambda: tab.api.everything("/boosters"))
    tab.api.post(f"/boosters/{unanswered['id']}/open")
    tab.page.goto("about:blank")
    tab.page.unroute_all(behavior="ignoreErrors")

    tab.go_to("/shop").press("Buy for 100 coins")

    tab.sees("Tear it open")
    assert tab.api.balance == 1000


def test_the_last_booster_brings_divine_cards(new_tab, new_guest):
    guest = new_guest()
    for _ in range(11):
        guest.open_booster()
    lacking = [race for race, progress in guest.get("/collection").ok["races"].items() if not progress["divine"]]
    tab = new_tab(token=guest.token).go_to(f"/booster/{guest.post('/boosters').ok['id']}")

    tab.press("Tear it open")
    tab.press("Turn them all")
    tab.inspect("divine", ".epiphany")
    for _ in lacking:
        tab.press("Accept the gift")

    tab.sees("Fair draw, checked")
    expect(tab.find(".drawn .divine")).to_have_count(len(lacking))
    tab.press("Back to the shop")
    tab.sees("The collection is complete")


def test_a_suggested_hand_is_saved_and_deleted(new_tab, new_guest):
    guest = new_guest()
    drawn = {card["code"] for card in guest.open_booster()["cards"]}
    tab = new_tab(token=guest.token).go_to("/hand")

    tab.press("Save")
    expect(tab.find(".problem")).to_have_text("Pick 5 more cards.")
    tab.press("Suggest a hand")
    tab.sees("of the points in duels")
    tab.press("Save")
    tab.sees("The hand is saved.")
    assert [set(hand["cards"]) for hand in guest.everything("/hands")] == [drawn]

    tab.press("Hands")
    tab.press("Delete")
    tab.find("dialog .danger").click()
    expect(tab.find(".saved h2")).to_have_count(0)
    assert guest.everything("/hands") == []
