"""The mode and the hand that the player chose are used, or the screen asks."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.playing import enter_queue, resign, start_match, view


def codes(match):
    return [card["code"] for card in match["seats"][match["you"]]["hand"]]


def test_queueing_again_takes_the_new_mode_and_hand_unless_a_duel_is_running(new_tab, new_guest):
    player = new_guest()
    hand = player.save_hand()
    tab = new_tab(token=player.token).go_to("/play")
    tab.press("Find an opponent")
    tab.sees("Looking for an opponent")
    basic = tab.match

    tab.press("Play")
    tab.page.get_by_label("Extended", exact=True).check()
    tab.press("Find an opponent")

    tab.find(".shuffling").wait_for()
    assert (tab.match["mode"], codes(tab.match)) == ("extended", hand["cards"])
    assert view(player, basic)["status"] == "cancelled"

    resign(player, tab.match)
    tab.go_to(f"/match/{enter_queue(player)['id']}")
    rival, paired = new_guest(), []

    def pair_on_the_way(route):
        paired.append(enter_queue(rival))
        route.fulfill(response=route.fetch())

    tab.page.route(re.compile("/(cancel|resign)$"), pair_on_the_way)
    with tab.page.expect_response(re.compile("/(cancel|resign)$")):
        tab.press("Stop waiting")
    (duel,) = paired
    assert view(player, duel)["status"] == "playing"
    tab.sees("Game 1 of 2")

    tab.expected_failures.append("409")
    tab.go_to("/play").press("Find an opponent")
    tab.sees("You are already in a duel")
    tab.press("To the table")
    tab.sees("Game 1 of 2")
    assert tab.match["id"] == duel["id"]


def test_a_rematch_takes_the_same_cards_and_asks_once_they_are_no_longer_a_hand(new_tab, new_guest):
    player, rival = new_guest(), new_guest()
    hand, spare = player.save_hand(), player.save_hand()
    player.patch(f"/hands/{spare['id']}", {"name": "Spare"})
    tab = new_tab(size=PHONE, token=player.token)

    def finished_with(hand):
        match = resign(rival, start_match(player, rival, mode="extended", hand=hand["id"]))
        tab.go_to(f"/match/{match['id']}").find(".ending").wait_for()
        return match

    def offered_cards():
        tab.sees("Waiting for a rematch")
        return codes(tab.match)

    finished_with(hand)
    tab.press("Rematch")
    assert offered_cards() == hand["cards"]

    match = finished_with(hand)
    edited = player.patch(f"/hands/{hand['id']}", {"cards": hand["cards"][:4] + spare["cards"][:1]}).ok
    tab.press("Rematch")
    tab.sees("has been changed or deleted since")
    tab.inspect("which-hand", "dialog select")
    tab.press("Close")
    assert view(player, match)["rematch"] is None
    tab.press("Rematch")
    tab.find("dialog .primary").click()
    assert offered_cards() == edited["cards"]

    finished_with(hand)
    player.delete(f"/hands/{hand['id']}")
    tab.press("Rematch")
    expect(tab.find("dialog option")).to_have_text(["Spare", "Dealt from the starter deck"])
    tab.find("dialog .primary").click()
    assert offered_cards() == spare["cards"]

    tab.go_to(f"/play?hand={hand['id']}").sees("The hand that you chose has been deleted.")
