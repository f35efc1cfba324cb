"""Every screen, wide in English and narrow in Russian: no serious axe finding, nothing cut off, no error."""

import pytest

from tests.support.browser import DESKTOP, PHONE


@pytest.fixture(params=[("en-GB", DESKTOP), ("ru-RU", PHONE)], ids=["desktop", "phone"])
def tab(new_tab, request):
    locale, size = request.param
    return new_tab(locale=locale, size=size)


def test_the_screens_of_play(tab, new_guest):
    tab.go_to("/").inspect("home", ".home")
    tab.go_to("/tutorial/3").play()
    tab.find(".notes .primary").click()
    tab.find(".notes .primary").click()
    tab.inspect("tutorial", ".clash em")

    tab.go_to("/play").inspect("lobby", ".way")
    tab.find(".way .primary").nth(1).click()
    tab.inspect("waiting", ".shuffling")

    code = new_guest().post("/matches", {"opponent": "invite", "format": "duel"}).ok["invite_code"]
    tab.go_to(f"/join/{code}").inspect("join", ".way.narrow")

    tab.go_to("/").find(".home button").click()
    tab.play()
    tab.play()
    tab.find(".rack.to-move .held").first.click()
    tab.inspect("match", ".sector.open")
    tab.play_to_the_end()
    tab.inspect("ending", ".seal")
    tab.find(".seal").click()
    tab.inspect("proof", "dialog")

    tab.go_to(f"/review/{tab.match['id']}").find(".track button").nth(4).click()
    tab.inspect("replay", ".comment strong")
    tab.go_to("/leaders").inspect("leaders", ".slim")


def test_the_screens_of_the_collection(tab):
    tab.go_to("/shop").inspect("shop", ".stall")
    tab.find(".stall button").click()
    tab.inspect("sealed", ".opening .pack")
    tab.find(".opening .primary").click()
    tab.find(".drawn").nth(1).click()
    tab.inspect("reveal", ".drawn:not(.down)")
    tab.api.open_booster()

    tab.go_to("/album").inspect("album", ".chapter")
    tab.find(".gallery .pick").first.click()
    tab.inspect("closeup", "dialog")

    tab.go_to(f"/hand/{tab.api.save_hand()['id']}").inspect("builder", ".figure")
    tab.go_to("/hands").inspect("hands", ".saved")


def test_the_screens_of_the_account(tab):
    tab.go_to("/login").inspect("login", "[autocomplete=current-password]")
    tab.go_to("/reset").inspect("reset", "[type=email]")
    tab.go_to("/signup").inspect("signup", "[autocomplete=new-password]")
    tab.find("[name=username]").fill(f"Щ{tab.label}".ljust(40, "Щ"))
    tab.find("[name=password]").fill("nine sectors, one lot")
    tab.page.keyboard.press("Enter")
    tab.find(".way").first.wait_for()
    tab.go_to("/signup").inspect("account", ".figures")
    tab.go_to("/booster").inspect("lost", ".narrow")
