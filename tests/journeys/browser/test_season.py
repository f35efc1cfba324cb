"""A short season, from the owner's form to the winner's prize."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.journeys.browser.admin import admin_password, fill, log_in, press_and_confirm
from tests.support.playing import enter_queue, move, resign, view
from tests.support.sites import wait_for


def begin_duel(anna, rival):
    """Far enough for it to count: both have moved."""
    ticket = enter_queue(anna)
    enter_queue(rival)
    match = wait_for(lambda: (seen := view(anna, ticket))["status"] == "playing" and seen)
    return move([anna, rival], move([anna, rival], match))


def test_a_short_season_is_played_to_its_prizes(site, new_tab):
    server = site.serve()
    anna, *rivals = (server.register(name) for name in ("Анна", "boris", "vera", "gleb", "dina", "egor"))
    owner, player = new_tab(server), new_tab(server, token=anna.token)

    owner.page.goto(server.url + "/admin/matches/season/add/")
    log_in(owner.page, admin_password(server))
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    fill(owner, name_en="Snow Cup", ends_at_0=f"{tomorrow:%Y-%m-%d}", ends_at_1=f"{tomorrow:%H:%M}")
    fill(owner, **{"prizes-0-first_place": "1", "prizes-0-coins": "500", "prizes-0-boosters": "2"})
    press_and_confirm(owner, "Save", "Start the season")

    # She loses every other duel, so that the queue pairs her with the next newcomer without a long wait.
    for number, rival in enumerate(rivals[:-1]):
        resign(rival if number % 2 else anna, begin_duel(anna, rival))
    player.go_to("/leaders").inspect("season", ".season")
    for text in ("Ends in 23 hr", "500 coins + 2 boosters", "Different opponents: 4 of 5"):
        player.sees(text)

    last = begin_duel(anna, rivals[-1])
    owner.find("#result_list").get_by_role("link", name="Snow Cup").click()
    fill(owner, ends_at_0="2020-01-01")
    press_and_confirm(owner, "Save", "End the season")
    owner.press("Ended: confirm the winners")
    owner.sees("Still running: 1.")
    player.go_to(f"/match/{last['id']}").find(".sector").first.wait_for()
    resign(rivals[-1], last)
    player.find(".ending").wait_for()

    owner.page.goto(server.url + "/admin/")
    owner.press("“Snow Cup” has ended, and its winners are not confirmed")
    expect(owner.find("#winners tbody th")).to_have_text(["Анна"])
    press_and_confirm(owner, "Confirm the winners…", "Confirm and send the prizes")

    wait_for(lambda: anna.everything("/inbox"))
    player.go_to("/leaders").page.get_by_label("Leaderboard").select_option(label="Snow Cup (ended)")
    player.sees("You took place 1.")
    player.press("Open the inbox")
    player.press("Claim")
    player.sees("You received 500 coins and 2 boosters")
    player.go_to("/player/Анна").sees("Snow Cup")
