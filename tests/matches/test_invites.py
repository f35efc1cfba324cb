from collections import Counter

import pytest

from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import BoosterFactory, HandFactory, InviteFactory, PlayerFactory
from tests.support.playing import start_match, view


def invite(host, **terms):
    return host.post("/matches", {"opponent": "invite", **terms})


def join(guest, match, **more):
    return guest.post("/matches/join", {"invite_code": match["invite_code"], **more})


def hand_of(match):
    return [card["code"] for card in match["seats"][match["you"]]["hand"]]


def test_an_invite_waits_and_shows_its_terms(ivan, maria):
    created = invite(ivan, open_hands=True, turn_seconds=90)
    match = created.body

    assert (created.status, match["status"], match["you"], match["turn"], match["first"]) == (
        201,
        "waiting",
        0,
        None,
        None,
    )
    assert match["seats"][1] == {"player": None, "erased": False, "bot": None, "hand": None}
    assert maria.get(f"/invites/{match['invite_code']}").ok == {
        "host": {"id": str(ivan.player.pk), "username": "Иван"},
        "mode": "basic",
        "format": "single",
        "open_hands": True,
        "turn_seconds": 90,
    }


def test_joining_deals_both_hands_from_one_starter_deck(ivan, maria):
    HandFactory(player=ivan.player)
    waiting = invite(ivan).ok

    match = join(maria, waiting).ok

    hosts = view(ivan, match)
    starters = {card["code"] for card in ivan.get("/cards").ok["results"] if card["tier"] == "starter"}
    assert (match["status"], match["you"], match["turn"], match["ply"]) == ("playing", 1, match["first"], 0)
    assert match["version"] > waiting["version"]
    assert hosts["invite_code"] is match["invite_code"] is None
    assert len(set(hand_of(match) + hand_of(hosts)) & starters) == 10


def test_a_code_is_found_as_people_type_it(ivan, maria):
    code = invite(ivan).ok["invite_code"]
    typed = f" {code[:4]}-{code[4:8]} {code[8:]}\n".lower().replace("0", "o").replace("1", "l").replace("a", "а")

    assert join(maria, {"invite_code": typed}).status == 200


@pytest.mark.parametrize("code", ["AAAAAAAAAAAA", "-", "нет", "%00"])
def test_an_unknown_code_is_not_found(ivan, maria, code):
    invite(ivan)

    assert maria.get(f"/invites/{code}").code == join(maria, {"invite_code": code}).code == "not_found"


def test_nobody_plays_against_themselves(ivan):
    match = invite(ivan).ok
    before = everything_stored()

    assert join(ivan, match).code == "own_match"
    assert everything_stored() == before


def test_resigning_while_waiting_withdraws_the_invite_and_reveals_nothing(ivan, maria):
    match = invite(ivan).ok

    cancelled = ivan.post(f"/matches/{match['id']}/resign").ok

    assert [cancelled[key] for key in ("status", "result", "proof", "invite_code")] == ["cancelled", None, None, None]
    assert join(maria, match).code == "not_found"


def test_a_taken_seat_tells_only_its_holder_which_match_it_is(ivan, maria, rich):
    match = invite(ivan).ok
    join(maria, match)

    assert (join(maria, match).code, join(maria, match).body["match"]) == ("seat_taken", match["id"])
    assert join(rich, match).code == rich.get(f"/invites/{match['invite_code']}").code == "seat_taken"
    assert "match" not in join(rich, match).body


def test_one_of_ten_who_join_at_once_is_seated_and_the_rest_keep_their_secrets(committing, ivan):
    match = invite(ivan).ok
    guests = [Client(PlayerFactory()) for _ in range(10)]
    commitments = [guest.commitment for guest in guests]

    answers = at_once(*[lambda guest=guest: join(guest, match).code for guest in guests])

    assert Counter(answers) == {200: 1, "seat_taken": 9}
    assert [guest.commitment != noted for guest, noted in zip(guests, commitments, strict=True)] == [
        answer == 200 for answer in answers
    ]


def test_two_players_accept_each_others_invites_at_once(committing, ivan, maria):
    his, hers = invite(ivan).ok, invite(maria).ok

    assert at_once(lambda: join(ivan, hers).code, lambda: join(maria, his).code) == [200, 200]


def test_a_chosen_hand_is_copied_when_the_seat_is_taken(ivan, maria):
    hand = HandFactory(player=ivan.player)
    match = invite(ivan, mode="extended", hand=str(hand.pk)).ok
    ivan.delete(f"/hands/{hand.pk}")

    dealt = join(maria, match).ok

    assert hand_of(match) == hand_of(view(ivan, match)) == hand.cards
    assert {card["tier"] for card in dealt["seats"][1]["hand"]} == {"starter"}


def test_both_players_may_bring_the_same_cards(game):
    twins = [Client(PlayerFactory(coins=1200)) for _ in range(2)]
    cards = [card["code"] for card in twins[0].get("/cards").ok["results"] if card["tier"] == "divine"] + ["nun"]
    for twin in twins:
        BoosterFactory.create_batch(12, player=twin.player, opened=True)
    hosts, guests = (str(HandFactory(player=twin.player, cards=cards).pk) for twin in twins)

    match = start_match(*twins, {"hand": guests}, mode="extended", hand=hosts)

    assert hand_of(match) == hand_of(view(twins[0], match)) == cards


def test_a_refused_seat_changes_nothing(ivan, maria):
    noted = maria.commitment
    his, hers = str(HandFactory(player=ivan.player).pk), str(HandFactory(player=maria.player).pk)
    basic, extended = invite(ivan).ok, invite(ivan, mode="extended").ok
    before = everything_stored()

    assert invite(ivan, hand=his).code == join(maria, basic, hand=hers).code == "invalid"
    assert invite(ivan, mode="extended", hand=hers).code == join(maria, extended, hand=his).code == "not_found"
    assert invite(ivan, mode="extended", hand="no such hand").code == "not_found"
    assert invite(maria, commitment=noted).code == join(maria, basic, commitment=noted).code == "stale_commitment"
    assert invite(ivan, turn_seconds=1).code == invite(ivan, turn_seconds=259_201).code == "invalid"
    assert everything_stored() == before


def test_an_invite_has_a_url_for_its_host_while_it_waits(ivan, maria, settings):
    settings.PUBLIC_URL = "https://game.example"

    invite = ivan.post("/matches", {"opponent": "invite"}).ok

    assert invite["invite_url"] == f"https://game.example/#/join/{invite['invite_code']}"
    assert maria.post("/matches/join", {"invite_code": invite["invite_code"]}).ok["invite_url"] is None
    assert ivan.get(f"/matches/{invite['id']}").ok["invite_url"] is None


def test_an_invite_can_be_looked_at_without_a_token(stranger, ivan, maria):
    code = InviteFactory(host=ivan.player).invite_code

    assert stranger.get(f"/invites/{code}").ok == maria.get(f"/invites/{code}").ok
    match = maria.post("/matches/join", {"invite_code": code}).ok
    taken, own = (client.get(f"/invites/{code}") for client in (stranger, maria))
    assert (taken.code, "match" in taken.body, own.body["match"]) == ("seat_taken", False, match["id"])
