"""Everything in the game that writes: the server does it, the answer is lost, and the player tries again."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.factories import PASSWORD
from tests.support.lost_answers import NO_ANSWER, lose_answers
from tests.support.sites import wait_for


@pytest.fixture
def open_tab(new_tab):
    def open_tab(path, player=None):
        tab = new_tab(token=player and player.token)
        tab.expected_failures.append("401")
        return tab.go_to(path)

    return open_tab


def press_twice(tab, button):
    control = tab.page.get_by_role("button", name=button, exact=True)
    control.wait_for()
    lose_answers(tab, control.click)
    control.click()


def send_twice(tab, button, **fields):
    tab.fill_in(button, **fields)
    press_twice(tab, button)


def lose_every_attempt(tab, button, until):
    """For a result that an event brings to the screen before the game has stopped retrying."""

    def press():
        control = tab.control(button).element_handle()
        control.click()
        tab.page.wait_for_function("button => !button.ariaBusy", arg=control)

    lose_answers(tab, press, until)
    expect(tab.find(".notice.bad")).to_have_count(0)


def erase(tab, **password):
    """The game learns what happened from its next request, which may be the event stream's or the player's retry."""
    tab.press("Delete the account")
    tab.fill_in("Delete for good", **password)
    lose_answers(tab, lambda: tab.press("Delete for good"), until=re.compile(f"{NO_ANSWER}|is deleted"))
    tab.page.evaluate("document.querySelector('dialog form')?.requestSubmit()")
    expect(tab.find("h1")).to_have_text("The account is deleted")


def one_device(player):
    return wait_for(lambda: len(player.everything("/me/tokens")) == 1)


def test_an_account_from_sign_up_to_erasure(open_tab, new_guest, server):
    guest = new_guest()
    guest_id = guest.get("/me").ok["id"]
    tab = open_tab("/signup?next=/account", guest)

    send_twice(tab, "Sign up", username="Несмеяна", password=PASSWORD)
    tab.sees("Your account is ready.")
    assert tab.api.get("/me").ok["id"] == guest_id
    assert one_device(tab.api)

    send_twice(tab, "Save the address", email="nesmeyana@example.com", password=PASSWORD)
    tab.sees("The address is saved.")
    expect(tab.find("[aria-busy]")).to_have_count(0)

    tab.fill_in("Change the password", password=PASSWORD, new_password="a second password")
    lose_answers(tab, lambda: tab.press("Change the password"))
    assert "password" not in tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])").replace(
        "/password", ""
    )
    tab.page.reload()
    tab.send("Change the password", password=PASSWORD, new_password="a second password")
    tab.sees("The password is changed.")

    lose_answers(tab, lambda: tab.press("Log out"), until="You have logged out")
    tab.go_to("/reset")
    send_twice(tab, "Send me a link", email="nesmeyana@example.com")
    tab.sees("a letter is on its way")
    tab.page.goto(server.wait_for_output(r"Несмеяна\n(\S+/#/reset/\S+)\n")[1] + "?next=/account")
    send_twice(tab, "Set the password", password="a third password")
    tab.sees("The password is changed. You are logged in as Несмеяна.")
    assert one_device(tab.api)

    phone = open_tab("/login?next=/account")
    send_twice(phone, "Log in", username="Несмеяна", password="a third password")
    phone.sees("You are logged in as Несмеяна.")
    assert len(phone.api.everything("/me/tokens")) == 2

    phone.expected_failures.append("404")
    press_twice(phone, "End")
    phone.sees("That device is logged out.")
    assert one_device(phone.api)

    erase(phone, password="a third password")
    assert server.output.count("Несмеяна\n") == 1


def test_a_sign_up_that_is_sent_again_with_another_name_makes_no_second_account(open_tab, new_guest, server):
    tab = open_tab("/signup", new_guest())
    tab.fill_in("Sign up", username="Финист", password=PASSWORD)
    lose_answers(tab, lambda: tab.press("Sign up"))

    tab.send("Sign up", username="Финист2")

    tab.sees("You have already signed up as Финист.")
    assert server.client().post("/auth/login", {"username": "Финист2", "password": PASSWORD}).status == 401


def test_nor_does_a_newcomer_s_with_another_name_and_password(open_tab, server):
    tab = open_tab("/signup")
    tab.expected_failures += ["ERR_FAILED", "400"]
    tab.page.route("**/auth/register", lambda route: route.abort(), times=1)
    tab.send("Sign up", username="Unsent", password=PASSWORD)
    tab.sees(NO_ANSWER)
    tab.send("Sign up", username="Sent", password="qwerty123")
    tab.sees("This password is too common.")

    tab.fill_in("Sign up", username="Святогор", password=PASSWORD)
    lose_answers(tab, lambda: tab.press("Sign up"))

    tab.send("Sign up", username="Святогор2", password="a second password")

    tab.sees("You have already signed up as Святогор, with the password that you typed first.")
    assert server.client().post("/auth/login", {"username": "Святогор2", "password": "a second password"}).status == 401


def test_a_newcomer_signs_up_and_a_guest_is_erased(open_tab, new_guest):
    newcomer = open_tab("/signup")
    send_twice(newcomer, "Sign up", username="Садко", password=PASSWORD)
    newcomer.sees("Your account is ready.")
    assert one_device(newcomer.api)

    guest = open_tab("/account", new_guest())
    erase(guest)


def test_a_promo_code_a_booster_and_a_hand(open_tab, server, game_site):
    game_site.succeed("shell", "--command", "PromoCode.objects.create(code='ОСЕНЬ', amount=50)")
    player = server.register("Лель")
    tab = open_tab("/shop", player)

    send_twice(tab, "Redeem", code="осень")
    expect(tab.find(".purse")).to_have_text("1,250")
    tab.sees("Added to your wallet")

    expect(tab.find("[aria-busy]")).to_have_count(0)
    press_twice(tab, "Buy for 100 coins")
    press_twice(tab, "Tear it open")
    tab.press("Turn them all")
    tab.sees("Fair draw, checked")

    (booster,) = player.everything("/boosters")
    assert player.balance == 1150
    tab.press("Build a hand")
    for card in booster["cards"]:
        tab.find(f".gallery [data-key={card['code']}]").click()
    tab.fill_in("Save", name="First")
    lose_answers(tab, lambda: tab.press("Save"))
    tab.expected_failures.append("400")
    tab.send("Save", name=" ")
    tab.sees("This field may not be blank.")
    send_twice(tab, "Save", name="Renamed")
    tab.sees("The hand is saved.")
    assert [hand["name"] for hand in player.everything("/hands")] == ["Renamed"]

    tab.go_to("/hand")
    expect(tab.find(".tray .pick")).to_have_count(0)
    for card in booster["cards"]:
        tab.find(f".gallery [data-key={card['code']}]").click()
    tab.fill_in("Save", name="Second")
    lose_answers(tab, lambda: tab.press("Save"))
    tab.page.reload()
    second, first = player.everything("/hands")
    expect(tab.page).to_have_url(re.compile(f"/hand/{second['id']}$"))
    tab.send("Save", name="Reloaded")
    tab.sees("The hand is saved.")
    assert player.everything("/hands") == [second | {"name": "Reloaded"}, first]
    player.delete(f"/hands/{second['id']}")

    def delete():
        tab.press("Delete")
        tab.find("dialog .danger").click()

    tab.expected_failures.append("404")
    tab.press("Hands")
    lose_answers(tab, delete)
    delete()
    expect(tab.find(".saved h2")).to_have_count(0)
    expect(tab.find(".notice.bad")).to_have_count(0)


def test_a_match_from_the_invite_to_the_rematch(open_tab, new_guest):
    host, friend = new_guest(), new_guest()
    tab = open_tab("/play", host)
    press_twice(tab, "Invite a friend")
    tab.sees("Waiting for your friend")
    (invite,) = host.everything("/matches")
    path = f"/matches/{invite['id']}"

    other = open_tab(f"/join/{invite['invite_code']}", friend)
    press_twice(other, "Accept the challenge")
    other.control("Resign").wait_for()
    other.page.goto("about:blank")

    def resign():
        tab.press("Resign")
        tab.find("dialog .danger").click()

    lose_answers(tab, resign, until="Defeat")
    tab.sees("Fair draw, checked")
    tab.page.reload()

    press_twice(tab, "Share")
    replay = "/replays/" + tab.page.get_by_label("Replay link").input_value().rpartition("/")[2]
    assert friend.get(replay).status == 200
    press_twice(tab, "Withdraw the link")
    tab.sees("The link no longer works")
    assert friend.get(replay).status == 404

    friend.post(f"{path}/rematch")
    # The match itself tells the game that these went through.
    lose_every_attempt(tab, "Decline", until=re.compile("^Rematch$"))
    lose_every_attempt(tab, "Rematch", until="To your rematch offer")
    assert [match["status"] for match in host.everything("/matches")] == ["waiting", "finished"]

    friend.delete(f"{path}/rematch")
    tab.press("Rematch")
    tab.sees("Waiting for a rematch")
    assert [match["status"] for match in host.everything("/matches")] == ["waiting", "cancelled", "finished"]


def test_a_bot_and_the_queue(open_tab, new_guest):
    player = new_guest()
    tab = open_tab("/", player)
    lose_answers(tab, lambda: tab.press("Play a bot"))
    tab.page.reload()
    tab.press("Play a bot")
    tab.sees("Easy bot")
    (match,) = player.everything("/matches")
    player.post(f"/matches/{match['id']}/resign")
    tab.sees("Fair draw, checked")

    tab.go_to("/play")
    press_twice(tab, "Find an opponent")
    tab.sees("Looking for an opponent")
    lose_answers(tab, lambda: tab.press("Stop waiting"), until="The match is off")
    assert [match["status"] for match in player.everything("/matches")] == ["cancelled", "finished"]
