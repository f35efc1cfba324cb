from datetime import timedelta

import pytest

from collection.accounts.models import Player
from collection.signup.actions import upgrade_guest
from matches.actions.clocks import enforce_deadline
from matches.actions.play import play_card
from matches.state import load_matches
from morigard_site.backoffice.dashboard.counting import funnel
from morigard_site.backoffice.erasure import erase_player
from morigard_site.backoffice.tasks import erase_stale_guests
from tests.support.dashboard import count
from tests.support.factories import (
    PASSWORD,
    BoosterFactory,
    InviteFactory,
    MatchFactory,
    PaymentFactory,
    PlayerFactory,
    RedemptionFactory,
)
from tests.support.sets import release_set


def move(match):
    match.refresh_from_db()
    (state,) = load_matches([match])
    game = state.series.game
    play_card(state.seats[game.turn].player, match.pk, game.hands[game.turn][0].code, game.board.index(None), match.ply)
    return state.seats[game.turn].player


@pytest.fixture(params=["day by day", "filled in"])
def next_day(request, clock):
    """The totals must be the same whether each day was counted as it went, or all of them after an upgrade."""

    def next_day(days=1):
        if request.param == "day by day":
            count()
        clock.jump(days=days)

    return next_day


def test_a_player_counts_once_in_a_day_a_week_and_a_month(owner, next_day, stripe):
    ada, boris, _cleo = PlayerFactory.create_batch(3, coins=1000)
    BoosterFactory(player=ada)
    BoosterFactory(player=owner.player)
    next_day()
    BoosterFactory.create_batch(2, player=ada)
    dana = PlayerFactory(guest=True)
    next_day()
    RedemptionFactory(player=ada)
    PaymentFactory(player=boris, provider=stripe)
    next_day(5)
    BoosterFactory(player=ada)
    BoosterFactory(player=dana)
    count()

    days = owner.table("active-by-day")
    assert len(days) == 8
    assert {day: row for day, row in days.items() if any(row)} == {
        "2026-03-30": [3, 3],
        "2026-03-31": [2, 1],
        "2026-04-01": [2, 0],
        "2026-04-06": [2, 0],
    }
    assert owner.table("active-by-week") == {"2026-03-30": [4], "2026-04-06": [2]}
    assert owner.table("active-by-month") == {"2026-03-01": [4], "2026-04-01": [3]}
    assert owner.table("active-by-week", first="2026-03-31", last="2026-03-31") == {"2026-03-30": [4]}
    headlines = owner.headlines()
    assert (headlines["Active a day"], headlines["New players"]) == (["1.1"], ["4"])  # 9 in 8 days


@pytest.mark.parametrize(("plies", "next_day"), [(0, "day by day"), (9, "filled in")], indirect=["next_day"])
def test_a_move_makes_only_its_mover_active_and_a_time_out_nobody(owner, clock, next_day, plies):
    host = PlayerFactory()
    next_day(7)
    match = MatchFactory(host=host, format="duel", plies=plies)  # its guest is new today
    next_day()
    host_came_back = move(match) == host
    next_day()
    move(match)
    next_day(2)
    enforce_deadline(match.pk, clock.now)
    count()

    days = owner.table("active-by-day", first="2026-04-07")
    assert days == {"2026-04-07": [1, 0], "2026-04-08": [1, 0], "2026-04-09": [0, 0], "2026-04-10": [0, 0]}
    assert owner.table("active-by-week")["2026-04-06"] == [2]
    assert owner.table("retention")["2026-04-06"][:2] == [1, 0 if host_came_back else 1]


@pytest.mark.parametrize("next_day", ["day by day"], indirect=True)
def test_retention_is_the_share_of_a_cohort_active_on_exactly_that_day(owner, next_day):
    ada, boris, cleo, _dana = PlayerFactory.create_batch(4, coins=1000)
    next_day()
    egor = PlayerFactory()
    for player in (ada, boris, cleo):
        BoosterFactory(player=player)
    next_day(6)
    for player in (ada, boris, egor):  # it is only Egor's sixth day
        BoosterFactory(player=player)
    next_day(23)
    BoosterFactory(player=ada)
    next_day()
    BoosterFactory(player=egor)  # his thirtieth day is not over
    count()

    cohorts = owner.table("retention", days=90)
    assert cohorts["2026-03-30"] == [4, 0.75, 0.5, 0.25]
    assert cohorts["2026-03-31"] == [1, 0, 0, None]
    assert cohorts["In all"] == [5, 0.6, 0.4, 0.25]
    assert owner.table("retention", last="2026-03-30")["In all"] == [4, 0.75, 0.5, 0.25]
    assert owner.headlines(days=90)["Back the next day"] == ["60.0%"]


def test_the_funnel_follows_a_period_s_arrivals_after_their_day_is_closed(owner, clock, stripe):
    ada, boris, cleo, dana, _egor = PlayerFactory.create_batch(5, guest=True)
    clock.jump(days=2)
    count()
    MatchFactory(host=ada, guest=boris)
    MatchFactory(host=cleo)  # against a later arrival
    InviteFactory(host=dana)
    ada, boris = (upgrade_guest(guest, name, PASSWORD).player for guest, name in ((ada, "ada"), (boris, "boris")))
    PaymentFactory(player=ada, provider=stripe, paid=True)
    stripe.live = False
    PaymentFactory(player=boris, provider=stripe, paid=True)
    release_set("winter", size=10)
    BoosterFactory.create_batch(2, player=ada, set="winter", opened=True)
    for code, opened in (("base", True), ("winter", True), ("winter", False)):
        BoosterFactory(player=boris, set=code, opened=opened)
    BoosterFactory(player=dana)
    count()

    assert owner.table("funnel", last="2026-03-30") == {
        "Arrived": [5, 1],
        "Began a match, of any kind": [3, 0.6],
        "Opened a booster": [2, 0.4],
        "Signed up with a name": [2, 0.4],
        "Paid, even if refunded later": [1, 0.2],
        "Opened every booster of a set": [1, 0.2],
    }


def test_a_large_site_s_funnels_are_renewed_a_batch_at_a_time(owner, clock, monkeypatch):
    monkeypatch.setattr(funnel, "PLAYERS_PER_BATCH", 1)
    arrivals = []
    for _day in range(3):
        arrivals.append(PlayerFactory())
        clock.jump(days=1)
    count()
    for player in arrivals:
        BoosterFactory(player=player, opened=True)

    opened = []
    for _count in range(3):
        count()
        opened.append(owner.table("funnel")["Opened a booster"][0])

    assert opened == [1, 2, 3]


def test_erased_players_and_expired_guests_stay_in_the_past(owner, clock, next_day):
    ada, guest = PlayerFactory(), PlayerFactory(guest=True)
    next_day()
    BoosterFactory(player=ada, opened=True)
    MatchFactory(host=ada, guest=guest, finished=True)
    next_day(3)
    Player.objects.update(seen_at=clock.now - timedelta(days=91))
    erase_player(ada)
    assert erase_stale_guests()
    count()

    start = {"last": "2026-03-31"}
    assert owner.table("active-by-day", **start) == {"2026-03-30": [2, 2], "2026-03-31": [2, 0]}
    assert [row[0] for row in owner.table("funnel", **start).values()] == [2, 2, 1, 1, 0, 0]
    assert owner.table("coins-held", **start) == {"2026-03-30": [600], "2026-03-31": [500]}
    assert owner.table("coins-held", days=2) == {"2026-04-02": [500], "2026-04-03": [0]}
    assert owner.table("coins-by-reason", days=1)["Left in erased accounts"] == [0, 500]
