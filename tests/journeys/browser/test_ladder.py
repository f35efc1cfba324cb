"""Looking at the ladder costs nothing, and the game says what each duel counts for."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.playing import enter_queue, resign

FILL_THE_TABLE = """
from matches.ladder.ranks import save_ratings
for points in range(2000, 2014):
    save_ratings([Rating(player=Player.objects.create(username=f"champion{points}"), mode="extended", points=points)])
"""


def test_a_visitor_looks_and_a_newcomer_is_warned_dodges_and_finds_their_rank(new_tab, site):
    server = site.serve()
    site.succeed("shell", "--command", FILL_THE_TABLE)
    player, rival = server.register("Алёша"), server.register("Тугарин")
    code = rival.post("/matches", {"opponent": "invite", "mode": "extended", "turn_seconds": 60}).ok["invite_code"]

    visitor = new_tab(server).go_to("/leaders/extended")
    visitor.sees("champion2013")
    visitor.go_to(f"/join/{code}").sees("challenges you")
    assert visitor.page.evaluate("localStorage['morigard.token']") is None

    tab = new_tab(server, size=PHONE, token=player.token).go_to("/play")
    tab.page.get_by_role("radio", name="Extended").check()
    tab.sees("Dealt starter cards are much weaker")
    tab.press("Find an opponent")
    tab.inspect("weak-hand", ".narrow .caution")
    duel = enter_queue(rival, mode="extended")
    visitor.expected_failures.append("409")
    visitor.press("Accept the challenge")
    visitor.sees("is in another match with short turns")

    resign(player, duel)
    expect(tab.find(".ending")).to_contain_text("Rating: 927 (−73)")
    visitor.press("Accept the challenge")
    visitor.find(".footing").wait_for()

    winner = new_tab(server, token=rival.token).go_to(f"/match/{duel['id']}")
    expect(winner.find(".ending")).to_contain_text("No rating and no coins")
    expect(winner.find(".ending")).not_to_contain_text("Rating:")

    tab.go_to("/leaders/extended").sees("You are number 15")
    expect(tab.find("section:has(h2:text('Around you')) .rank")).to_have_text(["10", "11", "12", "13", "14", "15"])
    tab.inspect("around", "tr.own")
