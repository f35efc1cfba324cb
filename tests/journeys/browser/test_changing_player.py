"""The browser never changes who it is signed in as without saying so."""

import uuid

from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.playing import start_match
from tests.support.sites import wait_for


def token_in(tab):
    return tab.page.evaluate("JSON.parse(localStorage['morigard.token'] ?? 'null')")


def second_tab(tab, path):
    page = tab.page.context.new_page()
    page.goto(f"{tab.url}/#{path}")
    expect(page.locator("main h1")).to_be_visible()
    return page


def test_a_guest_with_cards_is_asked_before_a_log_in_or_a_reset_and_other_tabs_follow(new_tab, new_guest, server):
    server.client().post("/auth/register", {"username": "Марья", "password": PASSWORD, "email": "marya@example.com"})
    guest = new_guest()
    guest.open_booster()
    tab = new_tab(token=guest.token).go_to("/login")
    album = second_tab(tab, "/album")
    expect(album.get_by_text("You have 37 of the 96 cards.")).to_be_visible()

    tab.send("Log in", username="Марья", password=PASSWORD)
    tab.inspect("leave-guest", "dialog")
    tab.press("Cancel")

    server.client().post("/auth/password-reset", {"email": "marya@example.com"})
    tab.page.goto(server.wait_for_output(r"Марья\n(\S+/#/reset/\S+)\n")[1])
    tab.sees("Choose a new password for Марья.")
    tab.inspect("new-password", "[autocomplete=new-password]")
    tab.send("Set the password", password="a second password")
    tab.sees("Leave this guest behind?")
    assert token_in(tab) == guest.token
    link = tab.page.url
    tab.press("Leave the guest")

    tab.sees("You are logged in as Марья.")
    expect(album.get_by_text("You are logged in as Марья.")).to_be_visible()
    expect(album.get_by_text("You have 32 of the 96 cards.")).to_be_visible()

    tab.expected_failures.append("404")
    tab.page.goto(link)
    tab.sees("This link has expired or has been used.")
    expect(tab.control("Send me a link")).to_be_visible()


def test_a_player_whose_session_ended_is_told_and_becomes_a_guest_only_by_choice(new_tab, server):
    player = server.register("Елисей")
    player.post("/auth/logout")
    tab = new_tab(token=player.token)
    tab.expected_failures.append("401")

    tab.go_to("/").sees("Your session has ended.")
    tab.press("Play a bot")
    tab.sees("Play as a new guest?")
    tab.press("Cancel")
    tab.press("Album")
    tab.page.reload()
    tab.sees("Your session has ended. Log in again to carry on.")
    tab.inspect("session-ended", ".narrow")
    assert token_in(tab) is None

    tab.press("Play as a new guest")
    tab.sees("You have 32 of the 96 cards.")

    # This guest has nothing to lose, so there is no question.
    tab.go_to("/login").send("Log in", username="elisey@example.com", password=PASSWORD)
    tab.sees("Log in with your name, not your e-mail address.")
    tab.send("Log in", username="Елисей")
    tab.sees("You are logged in as Елисей.")


def test_logging_in_after_an_expiry_brings_back_a_match_in_another_tab_and_changes_made_meanwhile(
    new_tab, new_guest, server
):
    player = server.register("Снегурочка")
    hand, match = player.save_hand(), start_match(player, new_guest())
    builder = new_tab(token=player.token).go_to(f"/hand/{hand['id']}")
    name = builder.find(".bench input")
    name.fill("Before")
    table = builder.another().go_to(f"/match/{match['id']}")
    table.control("Resign").wait_for()
    builder.expected_failures.append("401")

    player.post("/auth/logout")
    table.sees("Your session has ended.")
    builder.sees("Your session has ended.")
    name.fill("After")
    builder.find(".notice").get_by_role("link", name="Log in").click()
    builder.send("Log in", username="Снегурочка", password=PASSWORD)

    expect(name).to_have_value("After")
    expect(table.control("Resign")).to_be_visible()


def test_a_tab_that_finds_the_token_gone_before_it_is_told_still_follows_the_next_log_in(new_tab, new_guest):
    guest = new_guest()
    tab = new_tab(token=guest.token).go_to("/inbox")
    tab.sees("No messages.")
    tab.expected_failures.append("401")

    # The browser changes the storage first and sends its event later. A tab's own changes send none.
    tab.page.evaluate(
        """() => {
            localStorage["morigard.ending"] = '"expired"';
            localStorage.removeItem("morigard.token");
            dispatchEvent(new HashChangeEvent("hashchange"));
        }"""
    )
    expect(tab.find("h1")).to_have_text("Log in again")
    tab.page.evaluate(
        """token => {
            dispatchEvent(new Event("storage"));
            localStorage["morigard.token"] = JSON.stringify(token);
            dispatchEvent(new Event("storage"));
        }""",
        guest.token,
    )

    tab.sees("No messages.")


def test_logging_out_works_offline_and_reaches_other_tabs_and_later_the_server(new_tab, server):
    player = server.register("Купава")
    tab = new_tab(token=player.token).go_to("/account")
    album = second_tab(tab, "/album")
    tab.control("Log out").wait_for()
    tab.expected_failures += ["net::ERR_", "401"]
    tab.page.context.set_offline(True)

    tab.press("Log out")

    tab.sees("You have logged out")
    expect(album.get_by_role("heading", name="You have logged out")).to_be_visible()
    assert player.get("/me").status == 200
    tab.page.context.set_offline(False)
    wait_for(lambda: player.get("/me").status == 401)
    assert token_in(tab) is None


def test_a_link_to_what_one_player_owns_asks_to_log_in_and_leads_back(new_tab, server, new_guest):
    player = server.register("Мизгирь")
    booster = player.post("/boosters").ok["id"]
    tab = new_tab()
    links = {"shop?payment=": "payment", "match/": "match", "review/": "match", "hand/": "hand"}
    for link, thing in links.items():
        tab.go_to(f"/{link}{uuid.uuid4()}").sees(f"Log in to see this {thing}")
    tab.go_to(f"/booster/{booster}").sees("Log in to see this booster")
    assert token_in(tab) is None

    tab.find(".masthead").get_by_role("link", name="Log in").click()
    tab.send("Log in", username="Мизгирь", password=PASSWORD)
    tab.sees("Tear it open")

    guest = new_tab(token=new_guest().token).go_to("/shop?payment=abc")
    guest.sees("Log in to see this payment")
    guest.find("main").get_by_role("link", name="Log in").click()
    guest.expected_failures.append("404")
    guest.send("Log in", username="Мизгирь", password=PASSWORD)
    guest.page.wait_for_url("**/#/shop?payment=abc")
