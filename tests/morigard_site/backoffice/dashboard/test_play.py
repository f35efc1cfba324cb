import pytest

from collection.catalog.actions import publish_draft
from collection.catalog.releases import live_catalog
from matches.actions.clocks import enforce_deadline
from matches.actions.play import resign
from matches.actions.queue import pair_tickets
from matches.models import BalanceReport, Match
from matches.solver.balance.estimates import share
from morigard_site.backoffice.dashboard.page.tables import interval
from tests.support.backoffice import Staff
from tests.support.client import Client
from tests.support.curating import edit, forget_catalogs
from tests.support.dashboard import count
from tests.support.factories import (
    BotMatchFactory,
    HandFactory,
    InviteFactory,
    MatchFactory,
    PlayerFactory,
    QueuedMatchFactory,
    QueueDuelFactory,
    RatingFactory,
)
from tests.support.playing import enter_queue, view


@pytest.fixture
def ada(clock):
    return PlayerFactory()


@pytest.fixture
def boris(clock):
    return PlayerFactory()


def test_matches_are_counted_by_kind_and_ending_on_the_day_they_finish(owner, clock, ada, boris):
    MatchFactory(host=ada, guest=boris, finished=True)
    MatchFactory(host=ada, guest=boris, format="duel", resigned_by=ada)
    QueueDuelFactory(host=ada, guest=boris, resigned_by=ada)
    QueueDuelFactory(host=ada, guest=PlayerFactory(guest=True), resigned_by=ada)
    for level in ("easy", "hard", "hard"):
        resign(ada, BotMatchFactory(host=ada, level=level).pk)
    MatchFactory(host=ada, guest=owner.player, resigned_by=ada)
    InviteFactory(host=ada, cancelled=True)
    abandoned, _running = MatchFactory.create_batch(2, host=ada, guest=boris)
    clock.jump(days=1)
    enforce_deadline(abandoned.pk, clock.now)
    count()

    assert owner.table("matches") == {"2026-03-30": [1, 1, 2, 1, 0, 2], "2026-03-31": [0, 0, 1, 0, 0, 0]}
    assert owner.table("endings") == {
        "Queue, rated": [0, 1, 0, 1],
        "Queue, unrated": [0, 1, 0, 1],
        "By invite": [1, 1, 1, 3],
        "Easy bot": [0, 1, 0, 1],
        "Hard bot": [0, 2, 0, 2],
        "In all": [1, 6, 1, 8],
    }
    assert owner.headlines()["Matches"] == ["8"]


def test_the_first_mover_s_share_counts_each_game_that_players_saw_won(owner, ada, boris):
    matches = [MatchFactory(host=ada, guest=boris, format=each, finished=True) for each in ["single", "duel", "duel"]]
    MatchFactory(host=ada, guest=boris, format="duel", plies=10, resigned_by=ada)
    count()

    games = [game for match in matches for game in view(Client(ada), match)["games"]]
    won = [game["score"][game["first"]] >= 5 for game in games]
    expected = share(won)
    assert owner.table("first-mover") == {"Basic": [5, expected["mean"], expected["low"], expected["high"]]}


def test_the_interval_is_wilson_s():
    assert interval(8, 10) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)


def test_each_player_s_wait_in_the_queue_is_counted(owner, clock, ada, boris):
    count()
    ticket = QueuedMatchFactory(host=ada)
    clock.jump(seconds=20)
    enter_queue(Client(boris))  # waits not at all
    resign(ada, ticket.pk)
    older = QueuedMatchFactory(host=RatingFactory(points=3000).player)
    clock.jump(seconds=25)
    younger = QueuedMatchFactory(host=PlayerFactory())
    clock.jump(seconds=100)
    pair_tickets(older.pk, younger.pk)
    resign(boris, QueuedMatchFactory(host=boris).pk)
    resign(owner.player, QueuedMatchFactory(host=owner.player).pk)
    QueueDuelFactory(host=owner.player, guest=ada)
    count()

    assert owner.table("waits") == {
        "0 to 5 seconds": [1, 0.2],
        "5 to 15 seconds": [0, 0],
        "15 to 30 seconds": [1, 0.2],
        "30 to 60 seconds": [0, 0],
        "60 to 120 seconds": [1, 0.2],
        "120 seconds or more": [1, 0.2],
        "Left with no opponent": [1, 0.2],
    }
    assert owner.headlines()["Wait, in seconds"] == ["61.2"]  # 20, 0, 125 and 100


def test_waits_before_the_upgrade_are_said_to_be_unknown(owner, clock, ada, boris):
    QueueDuelFactory(host=ada, guest=boris, resigned_by=ada)
    resign(ada, QueuedMatchFactory(host=ada).pk)
    Match.objects.update(started_at=None)
    clock.jump(days=1)
    count()
    clock.jump(days=1)

    assert owner.table("waits") == {}
    assert "They do not tell how long players waited" in owner.read("/admin/")
    assert "They do not tell" not in owner.read("/admin/", days=1)


@pytest.fixture
def chosen(owner, clock, ada, boris):
    """Ada's hand wins twice and loses once in release 1, and wins once in release 2. Returns one of its cards."""
    hand = HandFactory(player=ada)
    other = HandFactory(player=ada)
    terms = {"host": ada, "guest": boris, "mode": "extended"}
    for loser in (boris, boris, ada):
        MatchFactory(**terms, hand=hand, resigned_by=loser)
    MatchFactory(**terms, hand=other, resigned_by=ada)
    MatchFactory(host=ada, guest=owner.player, mode="extended", hand=hand, resigned_by=ada)
    resign(ada, BotMatchFactory(host=ada, level="easy", mode="extended", hand=hand).pk)
    abandoned = MatchFactory(**terms, hand=hand)
    clock.jump(days=1)
    enforce_deadline(abandoned.pk, clock.now)
    edit("fairy", lore_en="New lore.")
    publish_draft("", "")
    forget_catalogs()
    MatchFactory(**terms, hand=hand, resigned_by=boris)
    count()
    return live_catalog().cards[hand.cards[0]]


def simulate(code, gain):
    effect = {"mean": gain, "low": gain - 0.01, "high": gain + 0.01}
    side = {"tiers": {"booster": {"card_effects": {code: effect}}}}
    BalanceReport.objects.create(
        draft=[], live_id=2, seed=1, duels=1, standing="done", result={"live": side, "draft": side}
    )


def test_a_card_s_choices_and_points_are_by_release_and_beside_it_in_the_draft(owner, chosen):
    simulate(chosen.code, 0.05)

    first, second = (owner.table("cards", release=release)[chosen.name_en] for release in (1, 2))

    assert first[:7] == [3, 0.75, 0.3006, 0.9544, 0.6667, 0.2077, 0.9385]
    assert second[:7] == [1, 1, 0.2065, 1, 1, 0.2065, 1]
    assert (first[-3:], second[-3:]) == ([None] * 3, [0.55, 0.54, 0.56])
    assert owner.table("cards") == owner.table("cards", release=2) == owner.table("cards", release=9)
    page = Staff("Curator").read(f"/admin/catalog/draftcard/{chosen.code}/change/")
    for figure in ("75.0% (30.1–95.4)", "66.7% (20.8–93.9)", "100.0% (20.7–100.0)", "55.0% (54.0–56.0)"):
        assert figure in page
    tile = owner.read("/admin/catalog/draftcard/", q=chosen.code)
    assert all(line in tile for line in ("chosen: 100% ± 40", "points: 100% ± 40", "simulated: 55% ± 1"))


def test_a_dealt_card_counts_once_in_a_duel_and_a_draw_is_half_a_point(owner, ada, boris):
    duel = MatchFactory(host=ada, guest=boris, format="duel", resigned_by=ada)
    others = [code for code in live_catalog().starters if code not in ("nun", "zombie")]
    deals = [[["nun", *others[:4]], ["zombie", *others[4:8]]], [["nun", *others[8:12]], others[12:17]]]
    drawn = MatchFactory(host=ada, guest=boris, format="duel", resigned_by=ada)
    Match.objects.filter(pk__in=[duel.pk, drawn.pk]).update(deals=deals)
    drawn.seats.update(outcome="draw")
    count()

    cards = owner.table("cards")

    assert (cards["Nun"][7:9], cards["Zombie"][7:9]) == ([2, 0.25], [2, 0.75])
