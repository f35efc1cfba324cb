import sys

import pytest

from matches import solver_pool
from matches.actions import bots
from matches.actions.settlement import finish_match
from matches.models import Ending, Match
from matches.solver_pool import HARD_BOT_POOL
from matches.state import load_matches
from matches.tasks import move_bot, sweep_clocks
from matches.verify import verify_match
from tests.support.audit import faults
from tests.support.bots import bots_turn, challenge, play_against_bot, sweep_bots
from tests.support.database import at_once
from tests.support.factories import BotMatchFactory, HandFactory
from tests.support.playing import resign, view


@pytest.mark.parametrize(
    ("level", "terms"),
    [
        ("easy", {}),
        ("normal", {"mode": "extended", "format": "duel"}),
        ("hard", {"format": "duel"}),
        ("hard", {"mode": "extended", "open_hands": True}),
    ],
)
def test_bots_play_both_modes_and_formats_to_a_match_that_verifies(ivan, level, terms, caplog):
    hand = {"hand": str(HandFactory(player=ivan.player).pk)} if "mode" in terms else {}
    match = challenge(ivan, level, **terms, **hand)

    ended = play_against_bot(ivan, match)

    assert (match["status"], match["seats"][1]["player"], match["seats"][1]["bot"]) == ("playing", None, level)
    assert (match["seats"][1]["hand"] is None) != match["open_hands"]
    assert ended["result"]["reason"] == "board"
    assert len(verify_match(ended)) == 1
    assert caplog.records == []
    assert faults() == []


def test_a_bot_has_no_clock_but_its_opponent_has(ivan):
    match = bots_turn(ivan, turn_seconds=2)
    sweep_clocks()
    assert (match["deadline"], view(ivan, match)["status"]) == (None, "playing")

    move_bot(match["id"])

    assert view(ivan, match)["deadline"] is not None


def test_a_job_run_twice_and_a_sweep_make_one_move(committing, ivan):
    match = bots_turn(ivan)

    at_once(lambda: move_bot(match["id"]), lambda: move_bot(match["id"]), sweep_bots)
    move_bot(match["id"])

    assert view(ivan, match)["ply"] == match["ply"] + 1


def test_a_move_found_after_a_resignation_is_dropped(ivan):
    match = bots_turn(ivan)
    as_the_job_read_it = Match.objects.get()
    ended = resign(ivan, match)

    bots.play_for_bot(as_the_job_read_it)

    assert view(ivan, match) == ended


def test_a_bot_whose_search_keeps_failing_plays_a_legal_move(ivan, monkeypatch, caplog):
    monkeypatch.setattr(bots, "HARD_BOT_POOL", solver_pool.SolverPool(size=1, niceness=0, seconds=20))
    monkeypatch.setattr(sys, "executable", "/bin/false")
    match = bots_turn(ivan, level="hard")

    sweep_bots()

    assert view(ivan, match)["ply"] == match["ply"] + 1
    assert caplog.text.count("search failed") == 3


def test_the_search_is_told_the_same_whatever_the_hidden_cards_are(ivan, monkeypatch):
    told, search = [], HARD_BOT_POOL.run
    monkeypatch.setattr(HARD_BOT_POOL, "run", lambda job, **asked: told.append(asked["view"]) or search(job, **asked))
    bots_turn(ivan, level="hard", format="duel")
    match = Match.objects.get()
    bots.play_for_bot(match)

    unseen = [card["code"] for card in told[0]["dealt_from"] if card["code"] not in match.deals[0][0]]
    match.deals[0][0][1:] = unseen[:4]
    match.deals[1].reverse()
    bots.play_for_bot(match)

    assert told[0] == told[1]


def test_a_bots_hand_suits_the_collection_and_not_the_hand_brought(ivan, rich, monkeypatch):
    def bots_hand(client, **terms):
        return challenge(client, mode="extended", open_hands=True, **terms)["seats"][1]["hand"]

    hands = HandFactory.create_batch(2, player=rich.player)
    assert {card["tier"] for card in bots_hand(ivan)} == {"starter"}
    assert {card["tier"] for card in bots_hand(rich)} == {"booster"}

    monkeypatch.setattr(bots.secrets, "randbits", lambda bits: 7)
    assert bots_hand(rich, hand=str(hands[0].pk)) == bots_hand(rich, hand=str(hands[1].pk)) == bots_hand(rich)


@pytest.mark.parametrize(
    ("level", "winner", "coins"), [("easy", 0, 0), ("normal", 0, 8), ("hard", 0, 20), ("hard", None, 0), ("hard", 1, 0)]
)
def test_only_a_win_over_the_normal_or_the_hard_bot_pays(ivan, level, winner, coins):
    BotMatchFactory(host=ivan.player, level=level)

    finish_match(load_matches(Match.objects.all())[0], winner, Ending.BOARD)

    assert ivan.balance == 300 + coins


def test_a_bot_accepts_a_rematch_at_once(ivan):
    ended = resign(ivan, challenge(ivan, "hard", format="duel"))

    again = ivan.post(f"/matches/{ended['id']}/rematch").ok

    assert (again["status"], again["format"], again["seats"][1]["bot"]) == ("playing", "duel", "hard")
    assert ivan.post(f"/matches/{ended['id']}/rematch").ok["id"] == again["id"]
