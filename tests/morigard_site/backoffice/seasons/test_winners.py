import re
from contextlib import suppress

import pytest
from django.db import DatabaseError
from django.utils import timezone

from collection.core.staff_log.models import StaffAction
from collection.inbox.models import Message
from matches.models import Award, Season
from morigard_site.backoffice.bans import ban_player
from morigard_site.backoffice.erasure import erase_player
from morigard_site.backoffice.seasons.actions import send_prizes
from morigard_site.backoffice.seasons.tasks import sweep_seasons
from tests.support.backoffice import Staff, filled_form, page_of, question_on, say_yes
from tests.support.client import Client
from tests.support.database import at_once, failing_write
from tests.support.factories import PlayerFactory, QueueDuelFactory, SeasonFactory, SeasonRatingFactory
from tests.support.moderation import beat, case_page, open_case, report
from tests.support.playing import resign
from tests.support.seasons import confirm, end_season, winners_page

PRIZES = [{"first_place": 1, "coins": 500, "boosters": 2}, {"first_place": 2, "coins": 100}]
NOTICE = "has ended, and its winners are not confirmed"


@pytest.fixture
def season(game):
    """It is running, and gold, silver and bronze lead it in that order."""
    season = SeasonFactory(prizes=PRIZES)
    for name, points in [("gold", 1300), ("silver", 1200), ("bronze", 1100)]:
        SeasonRatingFactory(season=season, player__username=name, points=points)
    return season


def player(season, name):
    return season.ratings.get(player__username=name).player


def prizes_sent():
    return sorted(Message.objects.values_list("player__username", "coins", "boosters"))


def test_confirmed_prizes_arrive_in_the_inbox_and_can_be_claimed(season):
    support, gold = Staff("Support"), Client(player(season, "gold"))
    end_season(season)
    sweep_seasons()
    assert not Message.objects.exists()
    assert NOTICE in Staff().read("/admin/")

    confirm(support, season)
    sweep_seasons()

    (message,) = gold.get("/inbox").ok["results"]
    assert (message["title"], message["gift"]) == ("Winter Cup: place 1", {"coins": 500, "boosters": 2, "set": "base"})
    assert Message.objects.get(player=gold.player).title_ru == "Зимний кубок: 1-е место"
    gold.post(f"/inbox/{message['id']}/claim").ok  # noqa: B018
    assert (gold.get("/wallet").ok["balance"], gold.player.boosters.count()) == (800, 2)
    assert prizes_sent() == [("gold", 500, 2), ("silver", 100, 0)]
    assert NOTICE not in Staff().read("/admin/")
    assert [line.new for line in StaffAction.objects.get(staff=support.player).lines()] == ["2", "600", "2"]


def test_leaving_a_player_out_shows_who_moves_up_before_anything_is_confirmed(season):
    support, gold = Staff("Support"), player(season, "gold")
    end_season(season)

    page = support.post(winners_page(season), support.form(winners_page(season), "winners") | {"left_out": gold.pk})
    assert "The list of winners has changed" in page.text
    assert "bronze" in page.text
    assert not Award.objects.exists()
    page = support.post(winners_page(season), filled_form(page.text, "winners"))
    assert "Left out: gold." in question_on(page)
    say_yes(page)
    sweep_seasons()

    assert prizes_sent() == [("bronze", 100, 0), ("silver", 500, 2)]
    assert str(StaffAction.objects.get(player=gold)) == "Left out of the winners"


def test_a_flag_stands_beside_its_winner_for_those_who_may_view_players(season):
    support, gold = Staff("Support"), player(season, "gold")
    beat(gold, [PlayerFactory(username="accomplice")], 8, season=season)
    end_season(season)

    page = support.post(winners_page(season), support.form(winners_page(season), "winners"))

    assert "accomplice" in page.text.partition(page_of(gold))[2].partition("</tbody>")[0]
    assert "Flagged players among them: 1." in question_on(page)
    group = support.player.groups.get()
    group.permissions.remove(group.permissions.get(codename="view_player"))
    assert "accomplice" not in support.read(winners_page(season))


def test_a_winner_with_an_open_case_is_marked_and_moderators_get_a_link(season, ivan):
    silver, mark = player(season, "silver"), "Has an open case"
    support = Staff("Support")
    assert mark not in support.read(winners_page(season))

    report(ivan, silver)

    page, link = support.read(winners_page(season)), case_page(open_case(silver))
    assert (page.count(mark), link in page) == (1, False)
    assert mark in page.partition(page_of(silver))[2].partition("</tbody>")[0]
    assert link in Staff("Moderator").read(winners_page(season))


def test_a_ban_behind_the_question_stops_the_confirmation(season):
    support = Staff("Support")
    end_season(season)
    question = support.post(winners_page(season), support.form(winners_page(season), "winners"))
    ban_player(player(season, "gold"), "Farming", staff=None)

    page = say_yes(question)

    assert "The list of winners has changed" in page.text
    assert page_of(player(season, "gold")) in page.text.partition("Passed over")[2]
    assert not Award.objects.exists()


def test_confirming_waits_for_the_end_and_the_last_duel(season):
    owner, leaver = Staff(), PlayerFactory()
    duel = QueueDuelFactory(host=leaver)

    def try_to_confirm():
        return owner.post(winners_page(season), owner.form(winners_page(season), "winners"), follow=True)

    assert "once the season and all its duels have ended" in try_to_confirm().text
    end_season(season)
    assert "Still running: 1." in try_to_confirm().text
    assert NOTICE not in owner.read("/admin/")
    resign(Client(leaver), duel)
    assert question_on(try_to_confirm())[0] == "Confirm these winners?"


@pytest.mark.parametrize("lacking", ["confirm_season", "grant_coins"])
def test_confirming_needs_both_rights(season, lacking):
    support = Staff("Support")
    group = support.player.groups.get()
    group.permissions.remove(group.permissions.get(codename=lacking))
    end_season(season)

    assert support.post(winners_page(season), support.form(winners_page(season), "winners")).status_code == 403


def test_two_confirmations_and_two_sweeps_at_once_send_each_prize_once(committing, season):
    end_season(season)
    colleagues = [Staff("Support"), Staff("Support")]
    questions = [each.post(winners_page(season), each.form(winners_page(season), "winners")) for each in colleagues]

    pages = at_once(*[lambda question=question: say_yes(question) for question in questions])
    at_once(sweep_seasons, sweep_seasons)

    assert sorted("confirmed already" in page.text for page in pages) == [False, True]
    assert prizes_sent() == [("gold", 500, 2), ("silver", 100, 0)]


def test_a_worker_that_outlives_its_lease_sends_nothing_twice(committing, season):
    end_season(season)
    confirm(Staff(), season)
    season.refresh_from_db()

    at_once(lambda: send_prizes(season), lambda: send_prizes(season))

    assert prizes_sent() == [("gold", 500, 2), ("silver", 100, 0)]


def test_each_prize_is_sent_once_whichever_write_the_sending_dies_at(committing, season):
    end_season(season)
    confirm(Staff(), season)

    # Each attempt dies one write later than the one before, and takes up what that one left.
    deaths = []
    while Season.objects.exclude(due_at=None).update(due_at=timezone.now()):  # the lease runs out
        with failing_write(len(deaths)) as failed, suppress(DatabaseError):
            sweep_seasons()
        deaths.append(failed)
        assert Message.objects.count() == Award.objects.exclude(sent_at=None).count()

    assert prizes_sent() == [("gold", 500, 2), ("silver", 100, 0)]
    assert {"inbox_message", "inbox_delivery", "matches_award"} <= set(re.findall(r"\w+", str(deaths)))


def test_a_winner_who_is_erased_before_the_sending_holds_nobody_up(season):
    end_season(season)
    confirm(Staff(), season)
    erase_player(player(season, "gold"))

    sweep_seasons()

    assert prizes_sent() == [("silver", 100, 0)]
    assert Season.objects.get().due_at is None
