from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_the_first_screen_is_light_and_all_from_this_site(tab):
    requests = []
    tab.page.on("requestfinished", lambda request: requests.append(request))
    policy = tab.page.goto(tab.url, wait_until="networkidle").headers["content-security-policy"]
    tab.sees("Learn in two minutes")
    tab.page.wait_for_load_state("networkidle")

    sizes = [request.sizes() for request in requests]
    assert 50_000 < sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) < 120_000
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(tab.url).netloc}
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_language_follows_the_browser_until_it_is_switched(new_tab):
    tab = new_tab(locale="ru-RU").go_to("/album")
    tab.sees("Монахиня")

    tab.press("EN: English")

    tab.sees("You have 32 of the 96 cards.")
    tab.sees("Nun")
    expect(tab.find("html")).to_have_attribute("lang", "en")


def test_the_tutorial_from_start_to_finish_with_motion_and_no_account(new_tab):
    tab = new_tab(motion=True).go_to("/")
    tab.press("Learn in two minutes")

    tab.find(".rack.to-move .held").first.drag_to(tab.sector(2))
    tab.press("Next lesson")

    tab.play("tin_rooster", 1)
    tab.sees("No capture")
    assert tab.owners() == ".G..R...."
    tab.press("Try again")
    tab.play("tin_rooster", 5)
    tab.press("Next lesson")

    tab.play("zombie", 7)
    tab.sees("the Zombie’s 3 beats the Fairy’s 1")
    assert tab.owners() == "....R.GGR"
    tab.press("Next")
    tab.sees("the Zombie’s 4 is less than the Druid’s 6")
    tab.press("Next")
    tab.sees("2 + 1 beats 2")
    assert tab.owners() == "....R.GGG"
    expect(tab.find(".clash")).to_have_text(["3>1", "4<6", "2+1>2"])
    tab.press("Next")
    tab.press("Next lesson")

    tab.play("baker", 3)
    tab.sees("there are no chains")
    assert tab.owners() == "...GGRGGR"
    tab.press("Next lesson")

    tab.play("battle_samovar", 1)
    tab.sees("5:4, and victory!")
    assert tab.owners().count("G") == 5
    assert tab.page.evaluate("localStorage.length") == 0


def test_an_invited_newcomer_learns_the_rules_and_is_led_back(tab, new_guest):
    code = new_guest().post("/matches", {"opponent": "invite"}).ok["invite_code"]
    tab.go_to(f"/join/{code}").press("Learn the rules")
    tab.press("5. Win the game")
    tab.find(".rack.to-move [data-key=battle_samovar]").click()
    tab.page.keyboard.press("ArrowUp")
    tab.page.keyboard.press("Enter")

    tab.press("Back to the challenge")

    tab.sees("challenges you")


def test_a_move_by_keyboard_alone(tab):
    tab.go_to("/tutorial/2").find(".rack.to-move").wait_for()

    for key in ("1", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        tab.page.keyboard.press(key)

    expect(tab.control("Next lesson")).to_be_focused()
    assert tab.owners() == "....G..G."
    assert tab.page.evaluate("document.getAnimations().length") == 0, "this player asked for reduced motion"


def test_a_double_click_skips_no_comparison(tab):
    tab.go_to("/tutorial/3").play()

    tab.control("Next").dblclick()

    expect(tab.find(".clash")).to_have_text(["3>1", "4<6"])


def test_a_move_by_touch(new_tab):
    tab = new_tab(size=PHONE).go_to("/tutorial/5")

    tab.find(".rack.to-move [data-key=squirrel_slinger]").tap()
    tab.sector(1).tap()

    tab.sees("you lose 4:5")
    assert tab.owners().count("G") == 4
