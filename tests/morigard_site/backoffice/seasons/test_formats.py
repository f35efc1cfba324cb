"""A season's format in the admin."""

import re

import pytest
from django.utils import timezone

from collection.catalog.actions import publish_draft
from collection.catalog.releases import live_catalog
from matches.models import Season, SolverJob
from matches.models.formats import DEFAULT_BUDGET, sum_of
from matches.tasks import sweep_solver_jobs
from tests.support.backoffice import Staff
from tests.support.curating import edit
from tests.support.factories import SeasonFactory
from tests.support.seasons import SEASONS, errors_on, page_for, save_season, send_season
from tests.support.sets import release_set

STRONGEST = f"{SEASONS}strongest-hands/"
LOWEST_SUM = 76  # of the shipped cards: 14, 15, 15, 16 and 16


@pytest.fixture
def staff(game):
    return Staff()


def a_new_season(**values):
    return {"name_en": "Cup", "ends_at": f"{timezone.now().year + 1}-06-01 12:00", **values}


def hands_on(page):
    codes = re.findall(r'<div class="card card-[^>]*\((\w+)\)">', page)
    return [[live_catalog("all").cards[code] for code in codes[at : at + 5]] for at in range(0, len(codes), 5)]


def test_a_new_season_has_the_default_budget_unless_it_is_cleared(staff):
    assert save_season(staff, **a_new_season()).budget == DEFAULT_BUDGET
    Season.objects.all().delete()
    assert save_season(staff, **a_new_season(budget="")).budget is None


def test_the_question_and_a_running_season_name_the_format(staff):
    release_set("winter")

    asked = send_season(staff, **a_new_season(sets=["winter"], budget=110)).text

    assert "Sets allowed: Set winter. Budget: 110." in asked
    assert '<div class="readonly">Set winter</div>' in staff.read(page_for(SeasonFactory(sets=["winter"])))


def test_a_format_that_allows_no_hand_is_refused(staff):
    winter = sorted(sum(card.values) for card in release_set("winter"))

    for values, lowest in ({}, LOWEST_SUM), ({"sets": ["winter"]}, sum(winter[:5])):
        page = send_season(staff, **a_new_season(budget=lowest - 1, **values))
        assert errors_on(page) == [f"This format allows no hand: the five lowest cards of its sets add up to {lowest}."]

    assert save_season(staff, **a_new_season(budget=LOWEST_SUM)).budget == LOWEST_SUM


def test_the_page_shows_the_strongest_hands_once_they_are_found_and_says_when_they_are_stale(staff):
    page = page_for(SeasonFactory(budget=78))
    waiting = staff.read(page)
    assert ("Working them out" in waiting, hands_on(waiting)) == (True, [])

    sweep_solver_jobs()

    found = staff.read(page)
    hands = hands_on(found)
    assert (len({frozenset(hand) for hand in hands}), "Working them out" in found) == (5, False)
    assert max(map(sum_of, hands)) <= 78
    assert "adds up to 84 on average" in found

    edit("zombie", bottom=9)
    publish_draft()

    stale = staff.read(page)
    assert ("Out of date" in stale, "Working them out" in stale, len(hands_on(stale))) == (True, True, 5)
    assert hands_on(staff.read(STRONGEST, budget=79)) == []
    SolverJob.objects.filter(due_at__isnull=False).update(attempts=9)
    assert "The solver has failed" in staff.read(page)


def test_a_format_can_be_tried_before_it_is_saved_by_those_who_see_seasons(staff):
    assert "allows no hand" in staff.read(STRONGEST, budget=LOWEST_SUM - 1)
    for bad in {"budget": "many"}, {"budget": 10**30}, {"sets": "nowhere"}:
        assert "Correct the format" in staff.read(STRONGEST, **bad)
    assert SolverJob.objects.count() == 0

    assert "Working them out" in staff.read(STRONGEST, sets="base", budget="")
    assert Staff("Curator").get(STRONGEST).status_code == 403
