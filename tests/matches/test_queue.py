import json
from collections import Counter
from datetime import timedelta
from uuid import UUID

import pytest
from django.db.models import F
from django.utils import timezone

from collection.draws.models import Secret
from matches.actions import queue
from matches.actions.settlement import cancel_if_waiting
from matches.models import Match, Rating, Seat, Ticket
from matches.state import lock_matches
from matches.tasks import sweep_queue
from tests.support.audit import faults
from tests.support.client import Client
from tests.support.database import at_once, everything_stored
from tests.support.factories import HandFactory, PlayerFactory, RatingFactory
from tests.support.playing import enter_queue, pair, resign, view
from tests.support.queueing import collector, hand_of, wait


def rated(points):
    return Client(RatingFactory(points=points).player)


def stay_away(seconds):
    Ticket.objects.update(seen_at=timezone.now() - timedelta(seconds=seconds))


def test_a_queue_match_is_a_rated_duel_with_hidden_hands_and_a_minute_a_turn(ivan, maria):
    ticket = enter_queue(ivan, format="single", open_hands=True, turn_seconds=5)

    match = enter_queue(maria)

    assert (ticket["status"], ticket["invite_code"], ticket["deadline"]) == ("waiting", None, None)
    assert (match["id"], match["status"], match["you"]) == (ticket["id"], "playing", 1)
    assert [match[key] for key in ("format", "open_hands", "turn_seconds", "rated")] == ["duel", False, 60, True]
    assert match["seats"][0]["hand"] is None


def test_a_guest_makes_a_duel_unrated_unless_they_register_before_it_is_paired(ivan, maria):
    guest = Client(PlayerFactory(guest=True))
    unrated = resign(guest, pair(guest, ivan))

    enter_queue(guest)
    guest.post("/auth/register", {"username": "Пётр", "password": "no longer a guest"})

    assert (unrated["rated"], Rating.objects.count(), enter_queue(maria)["rated"]) == (False, 0, True)


def test_queueing_again_gives_the_same_ticket_or_match_and_spends_nothing(ivan, maria):
    ticket = enter_queue(ivan)
    noted = ivan.commitment

    assert enter_queue(ivan) == enter_queue(ivan, mode="extended") == ticket
    enter_queue(maria)
    assert enter_queue(ivan) == view(ivan, ticket)
    assert ivan.commitment == noted


@pytest.mark.parametrize("replace", [False, True])
def test_a_ticket_that_ends_as_its_owner_queues_again_is_not_the_answer(ivan, monkeypatch, replace):
    ticket = enter_queue(ivan)

    def lock_once_it_has_ended(*match_ids):
        cancel_if_waiting(*match_ids)
        return lock_matches(*match_ids)

    monkeypatch.setattr(queue, "lock_matches", lock_once_it_has_ended)
    again = enter_queue(ivan, replace=replace)

    assert (again["status"], view(ivan, ticket)["status"]) == ("waiting", "cancelled")


def test_with_replace_a_ticket_gives_way_to_another_mode_or_hand(rich):
    hand = HandFactory(player=rich.player)
    basic = enter_queue(rich, replace=True)
    dealt = enter_queue(rich, mode="extended", replace=True)
    chosen = enter_queue(rich, mode="extended", hand=str(hand.pk), replace=True)

    assert [view(rich, ticket)["status"] for ticket in (basic, dealt, chosen)] == ["cancelled", "cancelled", "waiting"]
    assert (dealt["mode"], [card["code"] for card in chosen["seats"][0]["hand"]]) == ("extended", hand.cards)
    assert enter_queue(rich, mode="extended", hand=str(hand.pk), replace=True) == chosen
    assert faults() == []


def test_a_refused_replacement_keeps_the_ticket_and_never_touches_a_running_duel(ivan, maria):
    ticket = enter_queue(ivan)
    other = {"opponent": "queue", "mode": "extended", "replace": True}

    assert ivan.post("/matches", {**other, "commitment": "0" * 64, "nonce": "n"}).code == "stale_commitment"
    assert enter_queue(maria)["id"] == ticket["id"]
    refused = ivan.post("/matches", other)
    assert (refused.code, refused.body["match"]) == ("already_playing", ticket["id"])
    assert view(ivan, ticket)["status"] == "playing"


def test_a_ticket_that_is_replaced_as_a_rival_arrives_is_paired_or_withdrawn_but_not_both(committing, ivan, maria):
    ticket = enter_queue(ivan)
    other = {"opponent": "queue", "mode": "extended", "replace": True}

    replaced, rival = at_once(lambda: ivan.post("/matches", other), lambda: enter_queue(maria))

    outcome = replaced.code, view(ivan, ticket)["status"], rival["status"]
    assert outcome in [(201, "cancelled", "waiting"), ("already_playing", "playing", "playing")]


def test_queueing_ten_times_at_once_gives_one_ticket(committing, ivan):
    tickets = at_once(*[lambda mode=mode: enter_queue(ivan, mode=mode) for mode in ("basic", "extended") * 5])

    assert {(ticket["id"], ticket["status"]) for ticket in tickets} == {(tickets[0]["id"], "waiting")}
    assert Match.objects.count() == 1


def test_twelve_who_queue_at_once_while_sweeps_run_make_six_duels(committing):
    players = [Client(PlayerFactory()) for _ in range(12)]

    answers = at_once(
        *[lambda player=player: enter_queue(player)["id"] for player in players], sweep_queue, sweep_queue
    )

    assert list(Counter(answers[:12]).values()) == [2] * 6
    assert faults() == []


def test_the_modes_have_queues_of_their_own(ivan, maria):
    enter_queue(ivan)
    enter_queue(maria, mode="extended")
    wait(25)

    sweep_queue()

    assert Ticket.objects.count() == 2


def test_the_nearest_rating_pairs_first(game):
    far, near, newcomer = rated(900), rated(1080), rated(1000)
    enter_queue(far)
    ticket = enter_queue(near)

    assert enter_queue(newcomer)["id"] == ticket["id"]


def test_the_window_widens_and_the_younger_ticket_moves_with_its_secret_unrevealed(game):
    novice, master = rated(1000), rated(1600)
    noted = master.commitment
    older, younger = enter_queue(novice), enter_queue(master, nonce="moved")
    wait(5)
    sweep_queue()
    assert view(master, younger)["status"] == "waiting"

    wait(5)
    sweep_queue()

    moved, match = view(master, younger), view(master, older)
    assert (moved["status"], moved["moved_to"], moved["proof"]) == ("cancelled", older["id"], None)
    assert (match["status"], match["you"], match["rated"]) == ("playing", 1, True)
    assert Secret.objects.get(nonce="moved").value not in json.dumps(master.everything("/matches"))
    contribution = resign(master, match)["proof"]["contributions"][1]
    assert (contribution["commitment"], contribution["nonce"]) == (noted, "moved")
    assert faults() == []


def test_several_sweeps_at_once_pair_each_ticket_once(committing):
    for points in (1000, 1300, 2000, 2200):
        enter_queue(rated(points))
    wait(25)

    at_once(*[sweep_queue] * 4)

    duels = Match.objects.filter(status="playing")
    assert sorted(sorted(duel.seats.values_list("player__ratings__points", flat=True)) for duel in duels) == [
        [1000, 1300],
        [2000, 2200],
    ]
    assert faults() == []


def test_hands_of_like_strength_pair_first_and_a_moved_hand_is_kept(ivan):
    strong, stronger = collector(), collector()
    strong_ticket = enter_queue(strong, mode="extended", hand=hand_of(strong, 1, "booster"))
    dealt_ticket = enter_queue(ivan, mode="extended")
    hand = hand_of(stronger, 1, "booster")

    assert dealt_ticket["status"] == "waiting"
    assert enter_queue(stronger, mode="extended", hand=hand)["id"] == strong_ticket["id"]

    resign(stronger, strong_ticket)
    ticket = enter_queue(stronger, mode="extended", hand=hand)
    wait(60)
    sweep_queue()

    assert view(stronger, dealt_ticket)["seats"][1]["hand"] == ticket["seats"][0]["hand"]


def test_two_divine_cards_are_too_many_for_the_queue_only(game):
    player = collector()
    terms = {"mode": "extended", "hand": hand_of(player, 2, "starter")}
    before = everything_stored()

    refused = player.post("/matches", {"opponent": "queue", **terms})

    assert (refused.status, refused.code) == (422, "too_many_divine")
    assert everything_stored() == before
    assert player.post("/matches", {"opponent": "invite", **terms}).status == 201


def test_a_ticket_lapses_30_seconds_after_its_owner_was_last_seen(ivan, maria):
    ticket = enter_queue(ivan)
    stay_away(31)

    assert enter_queue(maria)["id"] != ticket["id"]
    sweep_queue()
    assert (view(ivan, ticket)["status"], view(ivan, ticket)["moved_to"]) == ("cancelled", None)


@pytest.mark.parametrize("path", ["/matches", "/matches/{id}"])
def test_fetching_a_match_holds_the_ticket(ivan, path):
    ticket = enter_queue(ivan)
    stay_away(29)

    ivan.get(path.format(**ticket))

    Ticket.objects.update(seen_at=F("seen_at") - timedelta(seconds=5))
    sweep_queue()
    assert view(ivan, ticket)["status"] == "waiting"


def test_leaving_the_queue_as_someone_enters_it_ends_one_way_or_the_other(committing, ivan, maria):
    ticket = enter_queue(ivan)

    left, entered = at_once(lambda: resign(ivan, ticket), lambda: enter_queue(maria))

    assert (left["status"], entered["id"] == ticket["id"]) in [("cancelled", False), ("finished", True)]
    assert faults() == []


def test_a_pair_that_keeps_failing_is_set_aside_and_blocks_no_other(game, caplog):
    tickets = [enter_queue(rated(points))["id"] for points in (1000, 1200, 3000, 3300)]
    Seat.objects.filter(match=tickets[0]).update(chosen=["no_such_card"])
    wait(5)

    sweep_queue()
    Ticket.objects.update(due_at=F("due_at") + timedelta(minutes=1))  # however slow this machine is
    sweep_queue()

    assert Match.objects.get(status="playing").pk == UUID(tickets[2])
    assert [ticket.attempts for ticket in Ticket.objects.all()] == [1, 1]
    assert caplog.text.count("The queue failed") == 1


def test_cancelling_ends_a_ticket_but_never_a_duel_that_has_begun(committing):
    alone = Client(PlayerFactory())
    path = f"/matches/{enter_queue(alone)['id']}/cancel"
    assert [alone.post(path).ok["status"] for _ in range(2)] == ["cancelled"] * 2

    for _race in range(5):
        player, rival = Client(PlayerFactory()), Client(PlayerFactory())
        path = f"/matches/{enter_queue(player)['id']}/cancel"

        own, theirs = at_once(lambda: player.post(path).ok, lambda: enter_queue(rival))  # noqa: B023

        assert (own["status"], theirs["status"]) in [("cancelled", "waiting"), ("playing", "playing")]
        assert player.post(path).ok["status"] == own["status"]
        resign(rival, theirs)
