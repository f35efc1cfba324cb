"""Every screen, wide in English and narrow in Russian: no serious axe finding, nothing cut off, no error."""

import pytest

from tests.support.browser import DESKTOP, PHONE


@pytest.fixture(params=[("en-GB", DESKTOP), ("ru-RU", PHONE)], ids=["desktop", "phone"])
def tab(new_tab, request):
    locale, size = request.param
    return new_tab(locale=locale, size=size)


def test_the_screens_of_play(tab, new_guest):
    tab.visit("/").inspect("home", ".home")
    tab.visit("/tutorial/3").play()
    tab.find(".notes .primary").click()
    tab.find(".notes .primary").click()
    tab.inspect("tutorial", ".clash em")

    tab.visit("/play").inspect("lobby", ".way")
    tab.find(".way .primary").nth(1).click()
    tab.inspect("waiting", ".shuffling")

    code = new_guest().post("/matches", {"opponent": "invite", "format": "duel"}).ok["invite_code"]
    tab.visit(f"/join/{code}").inspect("join", ".way.narrow")

    tab.visit("/").find(".home button").click()
    tab.play()
    tab.play()
    tab.find(".rack.to-move .held").first.click()
    tab.inspect("match", ".sector.open")
    tab.play_to_the_end()
    tab.inspect("ending", ".seal")
    tab.find(".seal").click()
    tab.inspect("proof", "dialog")

    tab.visit(f"/review/{tab.match['id']}").find(".track button").nth(4).click()
    tab.inspect("replay", ".comment strong")
    tab.visit("/leaders").inspect("leaders", ".slim")


def test_the_screens_of_the_collection(tab):
    tab.visit("/shop").inspect("shop", ".stall")
    tab.find(".stall button").click()
    tab.inspect("sealed", ".opening .pack")
    tab.find(".opening .primary").click()
    tab.find(".drawn").nth(1).click()
    tab.inspect("reveal", ".drawn:not(.down)")
    tab.api.open_booster()

    tab.visit("/album").inspect("album", ".chapter")
    tab.find(".gallery .pick").first.click()
    tab.inspect("closeup", "dialog")

    tab.visit(f"/hand/{tab.api.save_hand()['id']}").inspect("builder", ".figure")
    tab.visit("/hands").inspect("hands", ".saved")


def test_the_screens_of_the_account(tab):
    tab.visit("/login").inspect("login", "[autocomplete=current-password]")
    tab.visit("/reset").inspect("reset", "[type=email]")
    tab.visit("/signup").inspect("signup", "[autocomplete=new-password]")
    tab.find("[name=username]").fill(f"Щ{tab.label}".ljust(40, "Щ"))
    tab.find("[name=password]").fill("nine sectors, one lot")
    tab.page.keyboard.press("Enter")
    tab.find(".way").first.wait_for()
    tab.visit("/signup").inspect("account", ".figures")
    tab.visit("/booster").inspect("lost", ".narrow")
