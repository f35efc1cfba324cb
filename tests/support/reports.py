"""Staff at the balance report's pages."""

from django.contrib.auth.models import Permission

from tests.support.client import Browser
from tests.support.factories import PlayerFactory

REPORTS = "/admin/matches/balancereport/"


def staff(*permissions):
    player = PlayerFactory(staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    browser = Browser()
    browser.force_login(player)
    return browser


def page(browser, report, **headers):
    return browser.get(f"{REPORTS}{report.pk}/change/", headers=headers)
