"""On a small phone, in both languages: the board and one's own values are in sight, and nothing covers a button."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.support.bots import challenge
from tests.support.geometry import HIDDEN_PARTS, SMALL_PHONE, SMALL_PHONE_SIDEWAYS
from tests.support.playing import move, pair, play_out, resign, start_match, view
from tests.support.sites import wait_for

REFUSAL = {"status": 429, "code": "rate_limited", "detail": "Too many requests have come. Wait a little. " * 2}


@pytest.fixture(params=["en-GB", "ru-RU"])
def new_phone(new_tab, request):
    return lambda **options: new_tab(locale=request.param, size=SMALL_PHONE, **options)


def assert_in_sight(tab, name, *needed):
    """Waits for the first of `needed`."""
    tab.find(needed[0]).first.wait_for()
    tab.screenshot(name)
    assert tab.page.evaluate(HIDDEN_PARTS, needed) == [], name


def assert_in_sight_sideways(tab, name, *needed):
    tab.page.set_viewport_size(SMALL_PHONE_SIDEWAYS)
    assert_in_sight(tab, f"{name}-sideways", *needed)
    tab.page.set_viewport_size(SMALL_PHONE)


def leave_a_turn_waiting(player):
    """In another match, so that the masthead shows a reminder."""
    challenge(player, "easy")


def cut_names(tab):
    """The names on the board that do not fit their cards."""
    return tab.find(".sector > .card .name").evaluate_all(
        "all => all.filter(one => !one.clientWidth || one.scrollWidth > one.clientWidth).map(one => one.textContent)"
    )


def test_the_tutorial_shows_the_cards_that_it_names(new_phone):
    tab = new_phone()
    for lesson, card, sector, messages in [
        (1, "baker", 8, 1),
        (2, "tin_rooster", 5, 1),
        (3, "zombie", 7, 4),
        (4, "baker", 3, 1),
        (5, "battle_samovar", 1, 1),
    ]:
        tab.go_to(f"/tutorial/{lesson}")
        assert_in_sight(tab, f"lesson-{lesson}", f".rack.to-move [data-key={card}]", ".speech", ".track a")
        tab.play(card, sector)
        for message in range(messages):
            if message:
                tab.find(".notes .primary").click()
            assert_in_sight(tab, f"lesson-{lesson}-{message}", ".notes .button", ".speech", ".sector > .card .value")
        if lesson == 3:
            assert cut_names(tab) == []


def test_a_duel_with_open_hands_and_its_analysis(new_phone, new_guest):
    seated = new_guest(), new_guest()
    match = start_match(*seated, format="duel", open_hands=True)
    for _ in range(2):
        match = move(seated, match)
    player = seated[match["turn"]]
    leave_a_turn_waiting(player)
    tab = new_phone(token=player.token)
    tab.page.clock.install(time=0)
    tab.go_to(f"/match/{match['id']}").find(".rack.to-move .held").last.click()
    in_play = ".reminder", ".rack.theirs .value", ".footing .button", ".clock"
    assert_in_sight(tab, "open-hands", *in_play, ".sector.open")
    assert_in_sight_sideways(tab, "open-hands", *in_play)

    tab.expected_failures.append("429")
    tab.page.route("**/moves", lambda route: route.fulfill(status=429, json=REFUSAL))
    tab.play()
    expect(tab.find(".rack.to-move .held")).to_have_count(4)
    assert_in_sight(tab, "notice", ".notice", *in_play)
    assert_in_sight_sideways(tab, "notice", ".notice", *in_play)
    tab.page.unroute("**/moves")

    for _ in range(6):
        match = move(seated, match)
    tab.page.reload()
    expect(tab.find(".sector.free")).to_have_count(1)
    tab.page.clock.pause_at(3600)
    tab.play()
    expect(tab.find(".sector.last[data-sector='8']")).to_have_count(1)
    tab.page.clock.run_for(1000)
    assert_in_sight(tab, "between-games", ".banner", ".sector > .card .value")
    tab.page.clock.resume()

    match = view(player, play_out(seated, view(player, match)))
    path = f"/matches/{match['id']}/analysis"
    wait_for(lambda: player.get(path).status == 200)
    tab.go_to(f"/review/{match['id']}")
    steps = player.get(path).ok["moves"]
    assert any(step["value"] < step["best_value"] for step in steps)
    for step in steps:
        game, made = divmod(step["ply"], 9)
        tab.find(f".track [data-key='{game * 10 + made + 1}']").dispatch_event("click")
        expect(tab.find(".comment strong")).to_be_visible()
        better = step["best"][:3] if step["value"] < step["best_value"] else []
        assert tab.find(".alternatives button").count() == len(better)
        assert marked_move(tab) == (named(match, step["ply"], better[0]) if better else None)
        if len(better) > 1:
            marks = ".better-card", ".alternatives [aria-pressed=true]"
            assert_in_sight(tab, "analysis", ".reminder", ".stepper .button", *marks)
            tab.find(".alternatives button").last.dispatch_event("click")
            assert marked_move(tab) == named(match, step["ply"], better[-1])


def named(match, ply, better):
    seat = match["moves"][ply]["seat"]
    (card,) = [card for card in match["deals"][ply // 9][seat] if card["code"] == better["card"]]
    return {"art": card["art"], "sector": better["sector"], "mine": seat == match["you"]}


def marked_move(tab):
    return tab.page.evaluate(
        """() => {
            const [card, sector] = [".better-card > .card", ".better-sector"].map(mark => document.querySelector(mark));
            return (card || sector) && {
                art: card.querySelector("img").getAttribute("src"),
                sector: Number(sector.dataset.sector),
                mine: card.matches(".mine"),
            };
        }"""
    )


def test_a_rated_duel_and_its_result_with_a_rematch_on_offer(new_phone, server):
    player, opponent = seated = [server.register(f"Игрок-{secrets.token_hex(4)}") for _ in range(2)]
    match = pair(player, opponent)
    while match["ply"] < 6 or match["turn"] != 0:
        match = move(seated, match)
    tab = new_phone(token=player.token).go_to(f"/match/{match['id']}")
    assert_in_sight(tab, "playing", ".rack.to-move .value", ".footing .button", ".clock")

    card = tab.find(".rack.mine .held").first
    card.click()
    caption = tab.find(".rack.mine").evaluate("hand => getComputedStyle(hand, '::after').content")
    assert caption == f'"{card.get_attribute("title")}"'
    tab.sector(0).click()
    expect(tab.find("dialog h2")).to_have_text(tab.sector(0).locator(".name").text_content())
    tab.page.keyboard.press("Escape")

    resign(opponent, match)
    leave_a_turn_waiting(player)
    assert opponent.post(f"/matches/{match['id']}/rematch", {}).ok
    expect(tab.find(".ending .stack .button")).to_have_count(2)
    tab.find(".ending .seal").wait_for()
    assert_in_sight(tab, "result", ".reminder", ".ending .seal", ".ending .button", ".ending p", ".rack.mine .value")
