"""What waits for the player is shown wherever they are, in however many tabs."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.browser import LAN_HOST, PHONE
from tests.support.geometry import HIDDEN_PARTS, SMALL_PHONE
from tests.support.playing import enter_queue, move, resign, start_match, view


def with_turn(player, rival, **terms):
    """A new match in which `player` is to move."""
    match = start_match(player, rival, **terms)
    return match if match["turn"] == 0 else move([player, rival], match)


def leads_to(link, match):
    expect(link).to_have_attribute("href", f"#/match/{match['id']}")


def test_turns_and_a_new_duel_show_on_every_screen_soonest_first_until_dealt_with(new_tab, new_guest):
    player, rival = new_guest(), new_guest()
    sooner, later = (with_turn(player, rival, turn_seconds=seconds) for seconds in (3600, 86400))
    tab = new_tab(size=SMALL_PHONE, token=player.token)
    tab.go_to("/")
    reminder = tab.find(".reminder")

    leads_to(tab.control("Back to your match"), sooner)
    expect(tab.page).to_have_title("(2) Your turn · Morigard")
    tab.press("+1 more waiting for you")
    expect(tab.find(".unended time")).to_have_text([re.compile(r"59:\d\d"), re.compile(r"24\shr")])
    tab.press("Find an opponent")
    tab.sees("Looking for an opponent")
    ticket = tab.match
    tab.press("Album")
    tab.find(".chapter").first.wait_for()
    # Each heartbeat renews the ticket. A tab that wakes up opens a new stream, which begins with one.
    with tab.page.expect_request(f"**/matches/{ticket['id']}"):
        tab.page.evaluate("['freeze', 'resume'].forEach(type => document.dispatchEvent(new Event(type)))")
    duel = enter_queue(rival)

    leads_to(reminder, duel)
    for place in ("Shop", "Hands", "Leaders", "Album"):
        tab.press(place)
        expect(tab.page).to_have_title(re.compile(r"^\(3\) .+ · .+ · Morigard"))
        leads_to(reminder, duel)
    tab.page.reload()
    tab.find(".chapter").last.scroll_into_view_if_needed()
    leads_to(reminder, duel)
    expect(reminder).to_be_in_viewport()
    tab.inspect("reminder", ".reminder")

    resign(rival, duel)
    leads_to(reminder, sooner)
    reminder.click()
    leads_to(reminder, later)
    tab.find(".rack.to-move").wait_for()
    expect(reminder).to_contain_text("Other match")
    for size in ({"width": SMALL_PHONE["height"], "height": 340}, SMALL_PHONE):
        tab.page.set_viewport_size(size)
        assert tab.page.evaluate(HIDDEN_PARTS, [".reminder", ".footing .button", ".clock"]) == [], size
    tab.play()
    expect(tab.page).to_have_title("(1) Your turn in another match · Opponent’s turn · Morigard")
    reminder.click()
    expect(tab.page).to_have_title("(1) Your turn · Morigard")
    tab.play()
    expect(tab.page).to_have_title("Opponent’s turn · Morigard")
    expect(reminder).to_have_count(0)


def test_a_match_that_has_begun_and_a_rematch_wait_until_they_are_seen_or_answered(new_tab, new_guest):
    player, rival = new_guest(), new_guest()
    while (match := start_match(player, rival))["turn"] == 0:
        resign(player, match)
    tab = new_tab(token=player.token).go_to("/leaders")
    other = tab.another().go_to("/hands")
    reminder, offer = tab.find(".reminder"), f"/matches/{match['id']}/rematch"

    expect(other.page).to_have_title(re.compile(r"^\(1\) Match begun · "))
    reminder.click()
    expect(other.find(".reminder")).to_have_count(0)
    tab.press("Leaders")

    resign(rival, match)
    rival.post(offer)
    expect(reminder).to_contain_text("Rematch?")
    rival.delete(offer)
    expect(reminder).to_have_count(0)
    again = rival.post(offer).ok
    other.go_to("/play").sees("Rematch offered")
    reminder.click()
    tab.press("Accept")
    tab.find(".footing").wait_for()
    resign(rival, again)
    tab.sees("Your opponent resigned.")

    tab.page.go_back()
    leads_to(tab.control("To the rematch"), again)
    expect(tab.page.get_by_text("offers a rematch")).to_have_count(0)
    expect(other.find(".reminder, .unended")).to_have_count(0)
    expect(other.find("td.outcome").nth(1)).to_contain_text("Your opponent resigned.")


def test_ten_tabs_play_over_plain_http_on_one_stream_and_outlive_the_tab_that_holds_it(new_tab, new_guest, server):
    player, rival = seated = new_guest(), new_guest()
    matches = [with_turn(player, rival) for _ in range(10)]
    first = new_tab(SimpleNamespace(url=f"http://{LAN_HOST}:{server.port}"), size=PHONE, token=player.token)
    tabs = [first, *(first.another() for _ in range(9))]
    for tab, match in zip(tabs, matches, strict=True):
        tab.go_to(f"/match/{match['id']}").find(".rack.to-move").wait_for()
    assert first.page.evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
    streams = []
    first.page.context.on("request", lambda request: "/events?" in request.url and streams.append(request))

    for tab, match in zip(tabs, matches, strict=True):
        with tab.page.expect_response("**/moves"):
            tab.play()
        assert view(player, match)["ply"] == match["ply"] + 1
    # Until a tab hears of the last move, it still has a reminder of that match, which would pass for the new one.
    for tab in tabs:
        expect(tab.find(".reminder")).to_be_hidden()
    tabs.pop().page.close()
    move(seated, view(player, matches[-1]))

    for tab in tabs:
        leads_to(tab.find(".reminder"), matches[-1])
    assert 1 <= len(streams) <= 3, "one tab takes the stream over, or a few try to on a slow machine"
