import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from knox.models import AuthToken

from boosters.models import Booster
from collection.catalog.models import Release
from collection.draws.models import Secret
from collection.wallet.models import Entry
from matches.models import Match, Move, Seat
from morigard_site.backoffice.roles import ROLES
from tests.support.backoffice import ECONOMY, PLAYERS, Staff, page_of
from tests.support.database import everything_stored
from tests.support.factories import BoosterFactory

GROUPS = "/admin/auth/group/"


def staff_with(permissions):
    Group.objects.create(name="Own").permissions.set(permissions)
    return Staff("Own")


def test_the_ready_made_groups_have_just_their_permissions(game):
    assert Staff("Support").player.get_all_permissions() == ROLES["Support"].rights
    catalog = Permission.objects.filter(content_type__app_label="catalog")
    assert Staff("Curator").player.get_all_permissions() == {f"catalog.{each.codename}" for each in catalog} != set()


def test_migrating_brings_the_groups_up_to_date(transactional_db):
    Group.objects.filter(name="Support").delete()
    new = Permission.objects.create(content_type=ContentType.objects.get_for_model(Release), codename="frame_release")

    call_command("migrate", verbosity=0)

    assert new in Group.objects.get(name="Curator").permissions.all()
    assert Group.objects.get(name="Support").permissions.count() == len(ROLES["Support"].rights)


def test_a_curator_is_kept_from_players_and_both_groups_from_the_economy(ivan):
    curator, support, page = Staff("Curator"), Staff("Support"), page_of(ivan.player)
    booster = f"{page}boosters/{BoosterFactory(player=ivan.player, opened=True).pk}.json"

    assert {curator.get(url).status_code for url in (PLAYERS, page, page + "history/", booster, ECONOMY)} == {403}
    assert curator.post(page, {"action": "ban", "ban-reason": "Spam"}).status_code == 403
    assert {support.get(ECONOMY).status_code, support.post(ECONOMY, {"booster_price": 0}).status_code} == {403}


def test_one_who_may_only_view_players_gets_no_form_and_no_other_section(ivan):
    viewer, page = staff_with(Permission.objects.filter(codename="view_player")), page_of(ivan.player)

    assert [section["name"] for section in viewer.get(page).context["sections"]] == ["collection"]
    assert 'name="action"' not in viewer.read(page)
    assert {viewer.post(page, {"action": action}).status_code for action in ("grant", "ban", "unban")} == {403}


def test_no_set_of_permissions_lets_staff_raise_their_rights_or_take_an_account(game):
    staff, owner = staff_with(Permission.objects.all()), Staff().player
    own_group = f"{GROUPS}{staff.player.groups.get().pk}/change/"
    accounts = [f"{page_of(player)}{page}/" for player in (staff.player, owner) for page in ("change", "delete")]
    before = everything_stored()

    for url in [f"{PLAYERS}add/", *accounts, f"{GROUPS}add/", own_group]:
        assert staff.post(url, {"is_superuser": "on", "email": "me@example.com", "name": "x"}).status_code == 403
    assert everything_stored() == before


def test_a_superuser_makes_groups_but_cannot_change_a_ready_made_one(game):
    owner, support = Staff(), f"{GROUPS}{Group.objects.get(name='Support').pk}/"
    permission = Permission.objects.get(codename="change_economy")

    owner.post(f"{GROUPS}add/", {"name": "Treasurers", "permissions": [permission.pk]})

    assert Staff("Treasurers").get(ECONOMY).status_code == 200
    assert {owner.post(support + page, {"name": "x"}).status_code for page in ("change/", "delete/")} == {403}


@pytest.mark.parametrize("model", [Entry, Move, Booster, Match, Seat, Secret, AuthToken])
def test_history_and_secrets_have_no_page_of_their_own_to_edit(model):
    assert not admin.site.is_registered(model)
