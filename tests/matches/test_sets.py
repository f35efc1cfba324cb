"""Matches, bots and advice with the cards of expansions."""

import pytest

from collection.catalog import releases
from matches.actions import bots, candidates
from matches.models import SolverJob
from tests.support.bots import challenge, play_against_bot
from tests.support.factories import BoosterFactory
from tests.support.playing import play_out, view
from tests.support.sets import release_set
from tests.support.solver import worked_out


def set_of(code):
    return releases.live_catalog().cards[code].set


def test_a_bot_suspects_an_expansion_once_it_has_seen_a_card_of_it(ivan, monkeypatch):
    release_set("winter")
    release_set("spring")
    views, search = [], bots._search
    monkeypatch.setattr(bots, "_search", lambda level, seen: views.append(seen) or search(level, seen))
    hand = ivan.save_hand("winter")

    match = play_against_bot(ivan, challenge(ivan, mode="extended", format="duel", hand=hand["id"]))

    assert len(views) == 9
    for seen in views:
        suspected = {set_of(card["code"]) for card in seen["chosen_from"]}
        assert suspected == ({"base", "winter"} if seen["shown"] or seen["shown_before"] else {"base"})
    assert {card["set"] for card in match["deals"][0][1]} <= {"base", "winter"}
    assert len(worked_out(ivan, f"/matches/{match['id']}/analysis")["moves"]) == 18


def test_a_bot_brings_no_card_of_a_set_that_its_opponent_has_not_begun(ivan):
    release_set("winter", size=120)
    ivan.save_hand()

    hands = [challenge(ivan, mode="extended", open_hands=True)["seats"][1]["hand"] for _ in range(5)]

    assert {card["set"] for hand in hands for card in hand} == {"base"}


def test_advice_and_suggestions_keep_to_the_set_asked_about(ivan):
    release_set("winter")
    hand = ivan.save_hand("winter")
    assert ivan.get("/hands/suggestion").code == "too_few_cards"
    base = [card["code"] for card in ivan.open_booster()["cards"]]

    assert worked_out(ivan, f"/hands/{hand['id']}/advice")["cards"] == sorted(hand["cards"])
    assert worked_out(ivan, "/hands/suggestion?set=winter")["cards"] == sorted(hand["cards"])
    assert worked_out(ivan, "/hands/suggestion")["cards"] == sorted(base)
    assert ivan.get("/hands/suggestion?set=all").status == 202
    assert SolverJob.objects.get(due_at__isnull=False).arguments["selectable"] == sorted(base + hand["cards"])


def test_a_suggestion_from_a_large_collection_tries_only_its_strongest_cards(ivan, monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 8)
    release_set("winter")
    owned = [
        code for each in ("base", "winter") for code in BoosterFactory(player=ivan.player, set=each, opened=True).cards
    ]

    ivan.get("/hands/suggestion?set=all")

    tried = SolverJob.objects.get().arguments["selectable"]
    sums = {code: sum(releases.live_catalog().cards[code].values) for code in owned}
    assert sorted(sums[code] for code in tried) == sorted(sums.values())[2:]


@pytest.mark.parametrize("opponent", ["invite", "queue"])
def test_a_process_that_has_not_heard_of_a_set_yet_seats_its_cards(ivan, maria, monkeypatch, opponent):
    monkeypatch.setattr(releases, "RECHECK_SECONDS", 3600)
    maria.save_hand()
    stale = releases._last
    release_set("winter")
    hand = ivan.save_hand("winter")

    releases._last = stale
    waiting = ivan.post("/matches", {"opponent": opponent, "mode": "extended", "hand": hand["id"]}).ok
    releases._last = stale
    if opponent == "invite":
        maria.post("/matches/join", {"invite_code": waiting["invite_code"]}).ok  # noqa: B018
        assert play_out([ivan, maria], view(ivan, waiting))["status"] == "finished"

    assert [card["code"] for card in waiting["seats"][0]["hand"]] == hand["cards"]
