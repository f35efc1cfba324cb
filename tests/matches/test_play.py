from collections import Counter

import pytest

from matches.api import examples
from tests.support.audit import faults
from tests.support.client import id_of
from tests.support.database import at_once, everything_stored
from tests.support.factories import HandFactory, InviteFactory, MatchFactory
from tests.support.playing import first_legal_move, move, play_out, view


@pytest.fixture
def seated(ivan, maria):
    return [ivan, maria]


@pytest.fixture
def match(ivan, maria):
    return view(maria, MatchFactory(host=ivan.player, guest=maria.player))


def post_move(client, match, body):
    return client.post(f"/matches/{id_of(match)}/moves", body)


def test_a_whole_match_ends_with_a_winner_and_a_proof(seated, match):
    ended = play_out(seated, match)

    owners = [sector["owner"] for sector in ended["board"]]
    assert (ended["status"], ended["turn"], ended["ply"]) == ("finished", None, 9)
    assert ended["version"] == match["version"] + 9
    assert ended["score"] == [owners.count(0), owners.count(1)]
    assert ended["result"] == {"winner": int(owners.count(1) > 4), "reason": "board"}
    assert ended["games"] == [{"first": match["first"], "board": ended["board"], "score": ended["score"]}]
    assert ended["deals"][0][1] == match["seats"][1]["hand"]
    assert (len(ended["proof"]["contributions"]), len(ended["proof"]["deck"]), ended["proof"]["chosen"]) == (
        2,
        32,
        [False, False],
    )


def test_the_clashes_explain_every_change_of_owner(seated, match):
    ended = play_out(seated, match)

    owners = {}
    for made in ended["moves"]:
        owners[made["sector"]] = made["seat"]
        for clash in made["clashes"]:
            assert clash["captured"] == (clash["attack"] + clash["bonus"] > clash["defence"])
            if clash["captured"]:
                owners[clash["sector"]] = made["seat"]
    assert [owners[sector] for sector in range(9)] == [sector["owner"] for sector in ended["board"]]


def test_each_illegal_move_gets_its_own_code_and_changes_nothing(seated, match):
    played = move(seated, match)
    waiter, mover = seated[played["you"]], seated[played["turn"]]
    legal, waiters = first_legal_move(view(mover, match)), first_legal_move(played)
    before = everything_stored()

    assert post_move(waiter, match, waiters).code == "not_your_turn"
    assert (
        post_move(mover, match, legal | {"ply": 0}).code
        == post_move(mover, match, legal | {"ply": 2}).code
        == "stale_ply"
    )
    assert post_move(mover, match, legal | {"sector": 0}).code == "sector_taken"
    assert (
        post_move(mover, match, legal | {"sector": 9}).code
        == post_move(mover, match, legal | {"ply": -1}).code
        == "invalid"
    )
    # The opponent's card and no card at all must look alike, or guessing would show the hidden hand.
    guesses = [post_move(mover, match, legal | {"card": card}).body for card in (waiters["card"], "no_such_card")]
    assert guesses[0] == guesses[1]
    assert guesses[0]["code"] == "card_not_in_hand"
    assert everything_stored() == before


def test_the_same_move_sent_again_changes_nothing_even_after_the_end(seated, match):
    first = seated[match["first"]]
    opening = first_legal_move(view(first, match))
    answer = post_move(first, match, opening).ok

    assert post_move(first, match, opening).ok == answer
    assert post_move(seated[1 - match["first"]], match, opening).code == "stale_ply"

    play_out(seated, answer)

    assert post_move(first, match, opening).ok == view(first, match)
    assert post_move(first, match, opening | {"sector": 5}).code == "match_not_playing"


def test_of_nine_different_moves_at_once_one_is_made(committing, seated, match):
    mover = seated[match["turn"]]
    legal = first_legal_move(view(mover, match))

    answers = at_once(
        *[lambda sector=sector: post_move(mover, match, legal | {"sector": sector}).code for sector in range(9)]
    )

    assert Counter(answers) == {200: 1, "stale_ply": 8}
    assert view(mover, match)["ply"] == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_can_resign_at_any_time(seated, match, seat):
    move(seated, match)

    ended = seated[seat].post(f"/matches/{match['id']}/resign").ok

    assert (ended["status"], ended["result"]) == ("finished", {"winner": 1 - seat, "reason": "resignation"})
    assert seated[1 - seat].post(f"/matches/{match['id']}/resign").code == "match_not_playing"
    assert faults() == []


def test_a_waiting_match_takes_no_moves(ivan):
    waiting = InviteFactory(host=ivan.player)

    assert post_move(ivan, waiting, {"card": "nun", "sector": 0, "ply": 0}).code == "match_not_playing"


def test_a_duel_is_two_games_with_dealt_hands_dealt_afresh_and_chosen_ones_kept(seated):
    hand = HandFactory(player=seated[0].player)
    terms = {"mode": "extended", "format": "duel", "hand": hand}
    match = view(seated[1], MatchFactory(host=seated[0].player, guest=seated[1].player, **terms))
    for _ in range(9):
        match = move(seated, match)

    assert (match["status"], match["board"], match["turn"]) == ("playing", [None] * 9, 1 - match["first"])

    ended = play_out(seated, match)

    one, two = ended["games"]
    assert (one["first"], two["first"], ended["ply"]) == (match["first"], 1 - match["first"], 18)
    assert ended["score"] == [one["score"][0] + two["score"][0], one["score"][1] + two["score"][1]]
    assert ended["result"]["winner"] == (
        None if ended["score"] == [9, 9] else ended["score"].index(max(ended["score"]))
    )
    assert [[card["code"] for card in hands[0]] for hands in ended["deals"]] == [hand.cards] * 2
    assert ended["deals"][0][1] != ended["deals"][1][1]


def test_a_match_is_its_players_alone(seated, match, rich):
    path = f"/matches/{match['id']}"
    answers = (
        rich.get(path),
        rich.post(f"{path}/resign"),
        post_move(rich, match, {"card": "nun", "sector": 0, "ply": 0}),
    )

    assert {answer.code for answer in answers} == {"not_found"}
    assert rich.everything("/matches") == []
    assert seated[1].everything("/matches") == [match]


def test_anyone_can_try_the_worked_example(stranger):
    before = everything_stored()

    assert stranger.post("/rules/play", examples.TRIAL).ok == examples.TRIAL_OUTCOME
    assert stranger.post("/rules/play", examples.TRIAL | {"sector": 4}).code == "sector_taken"
    assert everything_stored() == before


def test_a_tried_card_needs_only_a_race_and_values(stranger):
    card = {"race": "elves", "top": 1, "right": 2, "bottom": 3, "left": 4}
    trial = {"board": [None] * 9, "card": card, "sector": 0, "seat": 1}

    assert stranger.post("/rules/play", trial).ok == {"board": [{"card": card, "owner": 1}, *[None] * 8], "clashes": []}
    assert stranger.post("/rules/play", trial | {"card": card | {"top": 11}}).body["errors"] == {
        "card": ["[top] Ensure this value is less than or equal to 10."]
    }
