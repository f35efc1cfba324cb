"""A season's format, in the queue and in advice."""

from datetime import timedelta

import pytest
from django.utils import timezone

from collection.catalog import releases
from collection.catalog.actions import publish_draft
from collection.catalog.card import SIDES
from matches.actions import candidates, queue
from matches.models import Match, Season, SolverJob, Ticket
from matches.models.formats import HandFormat, sum_of
from matches.tasks import sweep_queue
from morigard_site.backoffice.seasons.audit import audit_seasons
from tests.support.audit import faults
from tests.support.backoffice import Staff
from tests.support.curating import edit
from tests.support.database import everything_stored
from tests.support.factories import BoosterFactory, HandFactory, SeasonFactory
from tests.support.playing import enter_queue, view
from tests.support.seasons import page_for
from tests.support.sets import release_set
from tests.support.solver import worked_out


def cards_of(codes):
    return [releases.live_catalog("all").cards[code] for code in codes]


def total(codes):
    return sum_of(cards_of(codes))


def with_hand(hand):
    return {"mode": "extended", "hand": str(hand.pk)}


def try_queue(client, hand, **headers):
    return client.post("/matches", {"opponent": "queue", **with_hand(hand)}, **headers)


def facts(breach):
    return {key: breach[key] for key in ("code", "cards", "sum", "budget", "excess")}


def over_budget(hand, by):
    spent = total(hand.cards)
    return {"code": "illegal_hand", "cards": [], "sum": spent, "budget": spent - by, "excess": by}


@pytest.fixture
def hand(ivan):
    return HandFactory(player=ivan.player)


def test_the_format_is_that_of_the_running_season(ivan):
    later = SeasonFactory(starts_at=timezone.now() + timedelta(hours=1), sets=["base"], budget=98)
    none = {"season": None, "season_name": None, "sets": [], "budget": None, "max_divine": 1}
    assert ivan.get("/queue/format").ok == none

    Season.objects.update(starts_at=timezone.now())

    running = {"season": later.pk, "season_name": "Winter Cup", "sets": ["base"], "budget": 98}
    assert ivan.get("/queue/format").ok == none | running


def test_a_hand_over_the_budget_is_refused_with_its_excess_and_one_at_it_is_taken(ivan, hand):
    spent = total(hand.cards)
    SeasonFactory(budget=spent - 3)
    before = everything_stored()

    refusal = try_queue(ivan, hand)

    assert (refusal.status, facts(refusal.body)) == (422, over_budget(hand, by=3))
    assert f"add up to {spent}, which is 3 over the season’s budget of {spent - 3}" in refusal.body["detail"]
    assert everything_stored() == before
    Season.objects.update(budget=spent)
    assert try_queue(ivan, hand).status == 201


def test_cards_of_other_sets_are_named_in_the_players_language(ivan, hand):
    release_set("winter")
    foreign = BoosterFactory(player=ivan.player, set="winter", opened=True).cards[:2]
    mixed = HandFactory(player=ivan.player, cards=[*foreign, *hand.cards[:3]])
    SeasonFactory(sets=["base"])

    refusal = try_queue(ivan, mixed, accept_language="ru").body

    assert (refusal["cards"], refusal["budget"], refusal["excess"]) == (foreign, None, 0)
    assert refusal["detail"].endswith(": {}, {}.".format(*(card.name_ru for card in cards_of(foreign))))
    assert try_queue(ivan, hand).status == 201


def test_a_format_leaves_dealt_hands_bots_and_friends_alone(ivan, maria, hand):
    release_set("winter")
    SeasonFactory(sets=["winter"], budget=40)

    for opponent in "bot", "invite":
        assert ivan.post("/matches", {"opponent": opponent, **with_hand(hand)}).status == 201
    enter_queue(ivan, mode="extended")
    assert enter_queue(maria, mode="extended")["status"] == "playing"


def test_a_refused_hand_does_not_cost_the_ticket_that_it_would_replace(ivan, hand):
    SeasonFactory(budget=80)
    ticket = enter_queue(ivan)

    assert ivan.post("/matches", {"opponent": "queue", "replace": True, **with_hand(hand)}).code == "illegal_hand"
    assert view(ivan, ticket)["status"] == "waiting"


def test_a_duel_that_began_before_the_season_can_be_found_again_with_its_hand(ivan, maria, hand):
    ticket = enter_queue(ivan, **with_hand(hand))
    enter_queue(maria, **with_hand(same_hand(maria, hand)))
    SeasonFactory(budget=80)
    sweep_queue()

    again = try_queue(ivan, hand).ok

    assert (again["id"], again["status"]) == (ticket["id"], "playing")


def test_the_audit_holds_a_seasons_duels_to_its_format_by_the_values_of_their_time(ivan, maria, hand):
    SeasonFactory(budget=total(hand.cards))
    enter_queue(ivan, **with_hand(hand))
    duel = enter_queue(maria, **with_hand(same_hand(maria, hand)))
    edit(hand.cards[0], top=9, right=9, bottom=9, left=9)
    publish_draft()
    assert (duel["status"], list(audit_seasons())) == ("playing", [])

    Season.objects.update(budget=80)

    assert [duel["id"] in fault for fault in audit_seasons()] == [True, True]


def same_hand(client, hand):
    """Stored directly, since equal hands are paired at once and boosters are random."""
    return client.player.hands.create(number=1, name="The same", cards=hand.cards)


def test_a_ticket_is_dropped_with_its_reason_when_a_season_begins(ivan, hand):
    ticket = enter_queue(ivan, **with_hand(hand))
    sweep_queue()
    assert view(ivan, ticket)["dropped"] is None

    SeasonFactory(budget=total(hand.cards) - 1)
    sweep_queue()

    dropped = view(ivan, ticket)
    assert (dropped["status"], facts(dropped["dropped"])) == ("cancelled", over_budget(hand, by=1))
    assert (dropped["version"] > ticket["version"], Ticket.objects.count()) == (True, 0)
    assert faults() == []


def test_a_newcomer_is_not_paired_with_a_hand_whose_values_have_risen(ivan, maria, hand):
    SeasonFactory(budget=total(hand.cards))
    ticket = enter_queue(ivan, **with_hand(hand))
    Ticket.objects.update(strength=84)  # that of a dealt hand, so that the two would be paired at once
    raised = min(cards_of(hand.cards), key=lambda card: sum(card.values))
    edit(raised.code, top=9, right=9, bottom=9, left=9)
    publish_draft()

    newcomer = enter_queue(maria, mode="extended")

    dropped = view(ivan, ticket)
    assert (newcomer["status"], dropped["status"]) == ("waiting", "cancelled")
    assert facts(dropped["dropped"]) == over_budget(hand, by=36 - sum(raised.values))
    assert sum(card[side] for card in dropped["seats"][0]["hand"] for side in SIDES) == dropped["dropped"]["sum"]


def test_if_new_values_leave_no_legal_hand_the_queue_goes_on_with_dealt_ones(ivan, maria, hand):
    cards = releases.live_catalog().cards.values()
    cheapest = HandFormat().cheapest_hand(cards)
    SeasonFactory(budget=sum_of(cheapest))
    edit(cheapest[0].code, top=9, right=9, bottom=9, left=9)

    publish_draft()

    assert (try_queue(ivan, hand).code, ivan.get("/hands/suggestion").code) == ("illegal_hand", "no_legal_hand")
    assert "This format allows no hand" in Staff().read(page_for(Season.objects.get()))
    assert [enter_queue(player, mode="extended")["status"] for player in (ivan, maria)] == ["waiting", "playing"]


@pytest.mark.parametrize("illegal_is_older", [True, False])
def test_two_waiting_tickets_are_checked_as_they_are_paired(ivan, maria, hand, monkeypatch, illegal_is_older):
    monkeypatch.setattr(queue, "rivals_for", lambda *args, **kwargs: [])
    illegal, dealt = enter_queue(ivan, **with_hand(hand)), enter_queue(maria, mode="extended")
    SeasonFactory(budget=80)
    pair = [Match.objects.get(pk=ticket["id"]).pk for ticket in (illegal, dealt)]

    queue.pair_tickets(*(pair if illegal_is_older else reversed(pair)))

    assert (view(ivan, illegal)["dropped"]["budget"], view(maria, dealt)["status"]) == (80, "waiting")


def test_a_suggestion_fits_the_format_unless_it_is_for_friendly_play(rich):
    BoosterFactory.create_batch(12, player=rich.player, opened=True)
    unlimited = worked_out(rich, "/hands/suggestion")
    SeasonFactory(budget=98)

    cards = worked_out(rich, "/hands/suggestion")["cards"]

    assert total(cards) <= 98 < total(unlimited["cards"])
    assert try_queue(rich, HandFactory(player=rich.player, cards=cards)).status == 201
    assert rich.get("/hands/suggestion?friendly=true").ok == unlimited
    Season.objects.update(budget=90)
    assert rich.get("/hands/suggestion").status == 202


def test_a_suggestion_keeps_to_the_sets_and_says_when_there_is_no_legal_hand(ivan, hand):
    release_set("winter")
    SeasonFactory(sets=["winter"])
    assert ivan.get("/hands/suggestion?set=all").code == "no_legal_hand"
    winter = BoosterFactory(player=ivan.player, set="winter", opened=True).cards

    assert worked_out(ivan, "/hands/suggestion?set=all")["cards"] == sorted(winter)

    Season.objects.update(budget=total(winter) - 2)
    refusal = ivan.get("/hands/suggestion?set=all").body
    assert (refusal["code"], refusal["sum"], refusal["excess"]) == ("no_legal_hand", total(winter), 2)


def test_advice_says_whether_the_hand_fits_the_format_of_the_moment(ivan, hand):
    path = f"/hands/{hand.pk}/advice"
    plain = worked_out(ivan, path)
    SeasonFactory(budget=total(hand.cards))
    assert ("breach" in plain, ivan.get(path).ok) == (False, plain | {"breach": None})

    Season.objects.update(budget=total(hand.cards) - 4)

    assert facts(ivan.get(path).ok["breach"]) == over_budget(hand, by=4)
    assert (ivan.get(f"{path}?friendly=true").ok, SolverJob.objects.count()) == (plain, 1)
    assert ivan.get(f"{path}?friendly=perhaps").code == "invalid"


def test_a_large_collection_keeps_its_cheapest_hand_among_the_candidates(game, monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 12)
    cards = releases.live_catalog().cards.values()
    lowest = sum_of(HandFormat().cheapest_hand(cards))

    tried = cards_of(candidates.candidates_for(HandFormat(budget=lowest), cards))

    assert (len(tried), sum_of(HandFormat().cheapest_hand(tried))) == (12, lowest)
