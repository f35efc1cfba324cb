from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.lost_answers import lose_answers


def test_a_renamed_player_is_challenged_from_the_profile_plays_and_blocks(server, new_tab):
    host = new_tab(token=server.register("Duellist").token)
    rival = new_tab(token=server.register("Соперница").token, size=PHONE)

    rival.go_to("/account").press("Change the name")
    rival.expected_failures.append("409")
    rival.send("Change the name", username="Duell\u0456st")
    rival.sees("looks too much like one that is taken")
    lose_answers(rival, lambda: rival.send("Change the name", username="Радмила"))
    rival.send("Change the name")
    rival.sees("You can change it again on")

    host.go_to("/player/радмила").inspect("profile", ".profile")
    host.press("Challenge")
    host.press("Send the challenge")
    host.sees("You have challenged Радмила")
    rival.find(".reminder").click()
    rival.inspect("challenge", ".way.narrow")
    rival.press("Accept the challenge")
    host.find(".plate.theirs").get_by_role("link", name="Радмила").wait_for()
    rival.find(".plate.theirs").wait_for()
    rival.page.go_back()
    rival.sees("You can change it again on")
    rival.page.go_forward()

    rival.find(".plate.theirs a").click()
    rival.press("Block")
    rival.find("dialog .danger").click()
    rival.sees("You have blocked this player")
    assert host.api.post("/challenges", {"username": "Радмила"}).status == 201
    rival.go_to("/account").press("Unblock")
    expect(rival.control("Unblock")).to_have_count(0)
    assert rival.api.everything("/challenges") == []
