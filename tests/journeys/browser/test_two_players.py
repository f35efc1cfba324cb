from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.playing import enter_queue, move


def take_turns(tabs, moves):
    """Make moves in whichever tab has the turn, and see each arrive in both."""
    for _ in range(moves):
        seats = {tab.match["you"]: tab for tab in tabs}
        before = tabs[0].match
        with seats[before["turn"]].page.expect_response("**/moves"):
            seats[before["turn"]].play()
        board = tabs[0].match["board"]
        for seat, tab in seats.items():
            expect(tab.find(".sector.free")).to_have_count(board.count(None))
            expect(tab.find(".sector > .mine")).to_have_count(sum(bool(at) and at["owner"] == seat for at in board))


def test_two_browsers_play_a_duel_through_a_restart_and_a_reload(new_tab, site):
    server = site.serve()
    host, friend = tabs = new_tab(server), new_tab(server, size=PHONE)
    host.go_to("/play").page.get_by_label("Duel", exact=True).check()
    host.page.get_by_label("Time for a turn").select_option("3600")
    host.press("Invite a friend")
    friend.page.goto(host.page.get_by_label("Invite link").input_value())
    friend.press("Accept the challenge")
    friend.sees("Game 1 of 2")
    take_turns(tabs, 3)

    for tab in tabs:
        tab.expected_failures.append("net::ERR_")
    server.kill()
    host.sees("Connection lost")
    site.serve("--port", str(server.port))
    take_turns(tabs, 6)
    expect(host.find(".offline")).to_be_empty()
    host.sees("Game 2 of 2")

    friend.page.reload()
    take_turns(tabs, 9)
    ours, theirs = host.match["score"]
    host.sees(f"The final score is {ours}:{theirs}.")
    friend.sees(f"The final score is {theirs}:{ours}.")
    host.sees("Fair draw, checked")
    friend.sees("Fair draw, checked")

    friend.press("Rematch")
    friend.sees("Waiting for a rematch")
    host.press("Accept")
    friend.press("Resign")
    friend.find("dialog .danger").click()
    host.sees("Your opponent resigned.")
    host.sees("Fair draw, checked")


def test_a_move_that_cannot_be_sent_returns_to_a_hand_that_a_phone_can_reach(new_tab):
    tab = new_tab(size=PHONE).go_to("/")
    tab.press("Play a bot")
    tab.find(".rack.to-move").wait_for()
    tab.expected_failures.append("ERR_FAILED")
    tab.page.route("**/moves", lambda route: route.abort())
    tab.play()
    tab.sees("The server is not answering.")
    expect(tab.find(".rack.to-move .held")).to_have_count(5)
    tab.page.unroute("**/moves")

    with tab.page.expect_response("**/moves"):
        tab.play()

    assert len(tab.match["seats"][0]["hand"]) == 4
    expect(tab.find(".notice")).to_have_count(0)


def test_without_motion_the_first_game_of_a_duel_still_stays_to_be_read(new_tab, new_guest):
    players = new_guest(), new_guest()
    invite = players[0].post("/matches", {"opponent": "invite", "format": "duel"}).ok
    path = f"/matches/{invite['id']}"
    first = players[1].post("/matches/join", {"invite_code": invite["invite_code"]}).ok["first"]
    for ply in range(8):
        seat = (first + ply) % 2
        card = players[seat].get(path).ok["seats"][seat]["hand"][0]["code"]
        assert players[seat].post(f"{path}/moves", {"card": card, "sector": ply, "ply": ply}).status == 200

    tab = new_tab(token=players[first].token)
    tab.page.clock.install(time=0)
    tab.go_to(f"/match/{invite['id']}").sees("Game 1 of 2")
    tab.page.clock.pause_at(3600)

    tab.play()

    expect(tab.find(".sector.last[data-sector='8']")).to_have_count(1)
    tab.page.clock.run_for(1000)
    tab.sees("so far. Your opponent moves first.")
    assert "." not in tab.owners()
    tab.page.clock.run_for(3000)
    expect(tab.find(".sector.free")).to_have_count(9)


def test_the_queue_offers_a_bot_after_a_long_wait_and_pairs_strangers(new_tab):
    first, second = new_tab(), new_tab()
    first.page.clock.install()
    first.go_to("/play").press("Find an opponent")
    first.sees("Looking for an opponent")
    ticket = first.match["id"]
    first.page.clock.fast_forward(21_000)
    first.press("Play a bot instead")
    first.sees("Normal bot")
    assert first.api.get(f"/matches/{ticket}").ok["status"] == "cancelled"

    second.go_to("/play").press("Find an opponent")
    second.sees("Looking for an opponent")
    second.go_to("/").press("Play a bot")
    second.sees("Easy bot")
    first.go_to("/play").press("Find an opponent")
    first.sees("Game 1 of 2")
    second.find(f".reminder[href$='{first.match['id']}']").click()

    for tab in (first, second):
        tab.sees("Game 1 of 2")
        expect(tab.page.get_by_role("timer")).to_contain_text(":")
    assert first.match["id"] == second.match["id"]


def test_a_rated_duel_shows_its_rating_and_fills_the_leaderboard(new_tab, server):
    winner, loser = server.register("Добрыня"), server.register("Тугарин")
    enter_queue(winner, mode="extended")
    duel = move([winner, loser], move([winner, loser], enter_queue(loser, mode="extended")))
    path = f"/matches/{duel['id']}"
    tab = new_tab(token=winner.token).go_to(path.replace("matches", "match"))
    tab.sees("Тугарин")

    loser.post(f"{path}/resign")

    rating = winner.get(path).ok["reward"]["rating_after"]
    tab.sees(f"Rating: {rating} (+")
    tab.go_to("/leaders/extended").inspect("ranks", "tr.own")
    expect(tab.find("tr.own td")).to_have_text(["1", "Добрыня", str(rating)])
