"""The table and the history say what really happened."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.playing import move, pair, resign, start_match, view


def test_a_move_or_a_resignation_whose_answer_is_lost_shows_no_error(new_tab, new_guest):
    seated = new_guest(), new_guest()
    match = start_match(*seated)
    tab = new_tab(token=seated[match["turn"]].token)
    tab.page.clock.install()
    tab.go_to(f"/match/{match['id']}")
    tab.expected_failures.append("ERR_FAILED")
    attempts = []

    def lose_answer(route):
        attempts.append(route.fetch())
        route.abort()

    def no_error_after(count):
        """Each request is sent four times, with pauses."""
        while len(attempts) < count:
            tab.page.clock.run_for(500)
        tab.page.clock.run_for(500)
        expect(tab.find("[aria-busy]")).to_have_count(0)
        assert tab.find(".notice").all_inner_texts() == []

    tab.page.route(re.compile("/(moves|resign)$"), lose_answer)
    tab.play()
    tab.sees("Opponent’s turn")
    no_error_after(4)
    assert tab.match["ply"] == 1

    tab.press("Resign")
    tab.find("dialog .danger").click()
    tab.sees("You resigned.")
    no_error_after(8)


def test_an_early_end_gives_its_reason_coins_and_rating_and_closes_the_question_about_resigning(
    new_tab, new_guest, server
):
    player, rival = server.register("Алёша"), server.register("Соловей")
    tab = new_tab(size=PHONE, token=player.token)
    rated = move([player, rival], move([player, rival], pair(player, rival)))
    tab.go_to(f"/match/{rated['id']}").press("Resign")
    tab.sees("Resign this match?")

    resign(rival, rated)

    rating = f"Rating: {view(player, rated)['reward']['rating_after']} (+"
    for text in ("Your opponent resigned.", "No coins: the duel ended too early.", rating):
        expect(tab.find(".ending")).to_contain_text(text)
    expect(tab.find("dialog")).to_have_count(0)

    start_match(player, new_guest(), turn_seconds=2)
    tab.go_to("/play")
    newest, older = tab.find("td.outcome").first, tab.find("td.outcome").nth(1)
    expect(newest).to_contain_text("ran out of time.")
    expect(older.locator("a")).to_have_text("Victory")
    expect(older).to_contain_text(f"Your opponent resigned.{rating}")
    tab.inspect("history", "td.outcome small")


def test_a_duel_with_a_guest_is_called_unrated_and_an_erased_opponent_gets_no_rematch(new_tab, new_guest, server):
    player, guest = server.register("Илья"), new_guest()
    duel = pair(player, guest)
    tab = new_tab(size=PHONE, token=player.token).go_to(f"/match/{duel['id']}")

    tab.sees("This duel is unrated: a guest is playing.")
    assert tab.find(".notice").bounding_box()["y"] < tab.find(".scoreboard").bounding_box()["y"]
    tab.inspect("unrated", ".notice")
    assert guest.delete("/me", {}).status == 204
    tab.sees("Unrated: a guest played.")
    expect(tab.find(".notice")).to_have_count(0)

    tab.page.reload()
    expect(tab.find(".plate.theirs")).to_contain_text("Deleted player")
    expect(tab.control("Rematch")).to_have_count(0)
    tab.press("New match")
    expect(tab.find("td bdi")).to_have_text(["Deleted player"])
