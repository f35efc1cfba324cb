from dataclasses import replace

import pytest

from collection.catalog import releases
from collection.catalog.actions import NothingToPublish, publish_draft, roll_back
from collection.catalog.changes import Change
from collection.catalog.draft import draft_cards, read_draft
from collection.catalog.editing import DraftMoved, discard_draft, edit_cards
from collection.catalog.invariants import catalog_faults
from collection.catalog.models import CardSet, CatalogState, Release
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.shipped import shipped_cards
from tests.support.audit import faults
from tests.support.curating import drafted, edit, import_sheet, owners_sheet
from tests.support.database import at_once, everything_stored, failing_write
from tests.support.factories import BoosterFactory, HandFactory, MatchFactory
from tests.support.playing import play_out, view
from tests.support.sites import wait_for

pytestmark = pytest.mark.usefixtures("game")


def attempt(action):
    try:
        return action()
    except CatalogRefusal as refusal:
        return refusal


def test_the_draft_begins_as_the_shipped_release():
    assert draft_cards() == read_draft().live == shipped_cards()
    assert read_draft().faults == []
    with pytest.raises(NothingToPublish):
        publish_draft()


def test_players_see_a_change_only_once_it_is_published(stranger):
    edit("nun", name_en="Abbess")
    assert stranger.get("/cards").ok["results"][0]["name"] == "Nun"

    publish_draft("A promotion")

    assert stranger.get("/cards").ok["results"][0]["name"] == "Abbess"
    assert stranger.get("/cards?version=1").ok["results"][0]["name"] == "Nun"


def test_every_broken_invariant_is_named_at_once():
    edit("goose_girl", top=5, right=3, bottom=3, left=6)
    edit("nun", top=5, right=3, bottom=3, left=6)
    edit("zombie", top=10)
    edit("first_spring", left=9, race="undead")
    edit("fairy", tier="booster")

    with pytest.raises(CatalogRefusal) as refusal:
        publish_draft()

    assert sorted(refusal.value.reasons) == [
        "First Spring (first_spring): Left: A divine card has 10 on every side, not 9.",
        "Nun (nun), Goose Girl (goose_girl): These cards have the same four values: 5, 3, 3, 6.",
        "The race “Elves” needs one divine card, and has 0.",
        "The race “Undead” needs one divine card, and has 2.",
        "The tier “Booster” needs 60 cards, and has 61.",
        "The tier “Starter” needs 32 cards, and has 31.",
        "Zombie (zombie): Top: An ordinary card has values from 1 to 9, not 10.",
    ]
    assert Release.objects.count() == 1


@pytest.mark.parametrize(
    ("counts", "wrong"), [((24, 24, 11, 1), []), ((25, 23, 11, 1), ["humans"]), ((24, 24, 12, 0), ["mechanics"])]
)
def test_a_race_has_from_1_to_24_booster_cards(counts, wrong):
    names = ("humans", "undead", "elves", "mechanics")
    races = iter([race for race, count in zip(names, counts, strict=True) for _ in range(count)])
    cards = [replace(card, race=next(races)) if card.tier == "booster" else card for card in shipped_cards()]

    assert [fault.race for fault in catalog_faults(cards)] == wrong


@pytest.mark.parametrize("act", [lambda stamp: publish_draft(stamp=stamp), lambda stamp: discard_draft(stamp, "")])
def test_nothing_that_was_not_reviewed_is_published_or_discarded(act):
    edit("nun", top=9)
    reviewed = read_draft().stamp
    edit("zombie", name_en="Unseen")
    before = everything_stored()

    with pytest.raises(DraftMoved):
        act(reviewed)

    assert everything_stored() == before


@pytest.mark.parametrize("write", range(2))
def test_a_publish_is_whole_or_nothing(write):
    edit("nun", top=9)
    before = everything_stored()

    with failing_write(write), pytest.raises(Exception, match="disk is full"):
        publish_draft()

    assert everything_stored() == before


def test_a_running_match_keeps_its_release_and_hands_stay_valid(ivan, maria, monkeypatch):
    monkeypatch.setattr(releases, "RECHECK_SECONDS", 0)
    hand = HandFactory(player=ivan.player)
    running = view(
        maria, MatchFactory(host=ivan.player, guest=maria.player, mode="extended", hand=hand, open_hands=True)
    )
    edit(hand.cards[0], name_en="Renamed", top=1, right=1, bottom=1, left=1)

    publish_draft()

    finished = play_out([ivan, maria], running)
    later = view(maria, MatchFactory(host=ivan.player, guest=maria.player, mode="extended", hand=hand, open_hands=True))
    assert (finished["release"], finished["deals"][0][0]) == (1, running["seats"][0]["hand"])
    assert (later["release"], later["seats"][0]["hand"][0]["name"]) == (2, "Renamed")
    assert faults() == []


def test_a_process_that_trusts_its_frozen_catalog_still_follows(ivan):
    BoosterFactory(player=ivan.player, opened=True)
    edit("nun", top=9)

    publish_draft()

    wait_for(lambda: ivan.get("/cards").ok["version"] == 2)


def test_a_rollback_takes_an_untouched_draft_back_too():
    with pytest.raises(CatalogRefusal, match="no earlier release"):
        roll_back()
    edit("nun", top=9)
    publish_draft()

    assert str(roll_back()) == "Release 3 is live, with the cards of release 1."
    assert read_draft().live == draft_cards() == shipped_cards()
    with pytest.raises(DraftMoved):
        roll_back(live_version=2)  # a second click


def test_a_rollback_keeps_unpublished_work_and_says_so():
    edit("nun", top=9)
    publish_draft()
    edit("zombie", name_en="Unpublished")
    work = draft_cards()

    assert "left as it was" in str(roll_back())
    assert (read_draft().live, draft_cards()) == (shipped_cards(), work)


def test_an_owners_catalog_can_be_played_and_collected(rich, maria):
    running = view(maria, MatchFactory(host=rich.player, guest=maria.player))
    import_sheet(owners_sheet(), replace=True)
    publish_draft()

    boosters = [rich.open_booster() for _ in range(12)]

    assert all(card["name"].startswith("Воин") for booster in boosters for card in booster["cards"])
    assert len(rich.get("/collection").ok["cards"]) == 96
    assert play_out([rich, maria], running)["release"] == 1
    assert import_sheet(owners_sheet(), replace=True) == []
    assert faults() == []
    with pytest.raises(CatalogRefusal, match="A booster has been sold"):
        roll_back()


@pytest.mark.parametrize("change", [{"code": "abbess"}, {"race": "elves"}, {"tier": "booster"}])
def test_after_a_sale_code_race_and_tier_are_fixed(ivan, change):
    BoosterFactory(player=ivan.player)

    with pytest.raises(CatalogRefusal, match=r"A booster has been sold.* instead"):
        edit("nun", **change)


def test_what_the_draft_held_before_the_sale_blocks_publishing_until_it_is_put_right(ivan):
    edit("nun", race="elves")
    edit("zombie", code="ghoul")
    BoosterFactory(player=ivan.player)
    edit("nun", top=9)

    assert {fault.cards[0].code for fault in read_draft().faults} == {"nun", "zombie", "ghoul"}
    edit("nun", race="humans")
    edit("ghoul", code="zombie")
    assert publish_draft().version == 2


def test_a_replacement_that_a_sale_overtook_is_refused_in_one_message(ivan):
    import_sheet(owners_sheet(), replace=True)
    BoosterFactory(player=ivan.player)

    (reason,) = attempt(publish_draft).reasons

    assert reason.startswith("Воин 1 (voin_1), Воин 2 (voin_2), ")
    assert "more: A booster has been sold" in reason


@pytest.mark.parametrize("round_", range(3))
def test_the_first_sale_and_a_replacement_take_turns(committing, ivan, round_):
    import_sheet(owners_sheet(), replace=True)

    booster, outcome = at_once(ivan.open_booster, lambda: attempt(publish_draft))

    state = CatalogState.objects.get()
    assert (CardSet.objects.get().frozen, state.live_id) == (True, 2 if isinstance(outcome, Release) else 1)
    assert {card["code"] for card in booster["cards"]} <= {card.code for card in read_draft().live}
    assert faults() == []


def test_of_many_curators_at_once_one_edits_and_one_publishes(committing):
    nun = drafted("nun")
    edits = [
        lambda name=name: attempt(lambda: edit_cards([Change(nun, replace(nun, name_en=name))], name))
        for name in "abcd"
    ]

    winners = [name for name, refusal in zip("abcd", at_once(*edits), strict=True) if refusal is None]
    published = at_once(*[lambda: attempt(publish_draft)] * 4)

    assert winners == [drafted("nun").name_en]
    assert [release.version for release in published if isinstance(release, Release)] == [2]
