"""Seasons, as staff and players go through them."""

import re

from django.utils import timezone

from matches.models import Season
from morigard_site.backoffice.seasons.actions import send_prizes
from tests.support.backoffice import filled_form, say_yes

SEASONS = "/admin/matches/season/"


def page_for(season=None):
    return f"{SEASONS}{season.pk}/change/" if season else f"{SEASONS}add/"


def winners_page(season):
    return f"{SEASONS}{season.pk}/winners/"


def fill_season(staff, season=None, prizes=(), **values):
    """The season's form with these changes. A time is given as "2030-01-31 12:00"; each prize fills the next row."""
    form = {
        name: value for name, value in staff.form(page_for(season), "season_form").items() if "__prefix__" not in name
    }
    form["booster_set"] = "base"
    for name, value in values.items():
        if name.endswith("_at"):
            form[f"{name}_0"], _, form[f"{name}_1"] = value.partition(" ")
        else:
            form[name] = value
    for row, prize in enumerate(prizes):
        form.update({f"prizes-{row}-{name}": value for name, value in prize.items()})
    form["prizes-TOTAL_FORMS"] = max(len(prizes), int(form["prizes-TOTAL_FORMS"][0]))
    return form


def send_season(staff, season=None, **values):
    return staff.post(page_for(season), fill_season(staff, season, **values), follow=True)


def save_season(staff, season=None, **values):
    """Send the form and agree to its question. Return the season as it is stored."""
    page = say_yes(send_season(staff, season, **values))
    assert page.redirect_chain, errors_on(page)
    return Season.objects.get(pk=season.pk) if season else Season.objects.latest("pk")


def errors_on(page):
    return re.findall(r"<li>(.*?)</li>", "".join(re.findall(r'<ul class="errorlist.*?</ul>', page.text, re.DOTALL)))


def end_season(season):
    season.ends_at = season.due_at = timezone.now()
    season.save(update_fields=["ends_at", "due_at"])


def give_award(season, player):
    """Finish the season with this player first in basic mode, whoever they have met."""
    end_season(season)
    season.confirmed_at = season.ends_at
    season.save(update_fields=["confirmed_at"])
    prize = season.prizes.get(first_place=1)
    season.awards.create(player=player, mode="basic", place=1, points=1200, coins=prize.coins, boosters=prize.boosters)
    send_prizes(season)


def confirm(staff, season):
    return say_yes(staff.post(winners_page(season), filled_form(staff.read(winners_page(season)), "winners")))
