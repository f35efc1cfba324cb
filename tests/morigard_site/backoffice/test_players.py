import re

import pytest
from django.contrib.auth.models import Group
from django.db import connection

from collection.accounts.bans import ban
from collection.accounts.models import Player
from collection.signup.actions import create_guest, upgrade_guest
from tests.support.backoffice import PLAYERS, Staff, filled_form, page_of
from tests.support.database import at_once
from tests.support.factories import PASSWORD, PlayerFactory


@pytest.fixture
def owner(game):
    return Staff(username="owner")


def listed(page):
    return re.findall(r'class="field-name"><a [^>]+>([^<]+)</a>', page)


def group_id(name):
    return Group.objects.get(name=name).pk


def new_staff(name, **more):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}


def test_search_finds_by_name_in_any_case_by_e_mail_and_by_id(owner):
    ivan = PlayerFactory(username="Иван", email="Ivan.P@ПОЧТА.рф")
    PlayerFactory(username="Диван")

    assert listed(owner.read(PLAYERS, q=" иВАН ")) == ["Иван", "Диван"]
    for term in ["ivan.p@почта.рф", "IVAN.P@Почта.РФ", f" {ivan.pk} ", ivan.pk.hex.upper()]:
        assert listed(owner.read(PLAYERS, q=term)) == ["Иван"]
    assert "Nobody was found" in owner.read(PLAYERS, q="%")


def test_the_list_is_paged_newest_first_and_filtered(owner):
    Player.objects.bulk_create(Player(username=f"p{n}", name_key=f"p{n}", is_guest=True) for n in range(110))

    pages = [owner.read(PLAYERS, p=number) for number in (1, 2, 3)]

    assert ['rel="next"' in page for page in pages] == [True, True, False]
    assert len({name for page in pages for name in listed(page)}) == 111
    assert listed(pages[2])[-1] == "owner"
    assert listed(owner.read(PLAYERS, kind="staff")) == ["owner"]
    assert listed(owner.read(PLAYERS, p="9" * 30)) == listed(pages[0])


@pytest.mark.parametrize("kind", ["", "staff", "banned"])
def test_the_list_reads_an_index_and_counts_no_further_than_its_page(owner, kind):
    rows = owner.get(PLAYERS, {"kind": kind} if kind else {}).context["cl"].queryset[:50]
    if connection.vendor == "postgresql":
        connection.cursor().execute("SET LOCAL enable_sort = off")

    assert "_by_joining" in rows.explain()
    Player.objects.bulk_create(Player(username=f"p{n}", name_key=f"p{n}") for n in range(60))
    assert owner.get(PLAYERS).context["cl"].result_count == 51


@pytest.mark.parametrize("lookup", ["password__startswith", "secrets__value__startswith", "seats__chosen__icontains"])
def test_a_filter_typed_into_the_address_is_refused(owner, lookup):
    assert owner.get(PLAYERS, {lookup: "a"}).status_code == 400


def test_a_superuser_makes_staff_who_can_sign_in(owner, client):
    owner.post(f"{PLAYERS}add/", new_staff("Ольга", groups=[group_id("Support")]))

    client.post("/admin/login/", {"username": "ольга", "password": PASSWORD})
    assert client.get(PLAYERS).status_code == 200


def test_a_name_is_taken_regardless_of_case_even_in_a_race(committing, owner):
    answers = at_once(*[lambda name=name: owner.post(f"{PLAYERS}add/", new_staff(name)) for name in ["Ольга", "ОЛЬГА"]])

    created, refused = sorted(answers, key=lambda answer: -answer.status_code)
    assert (created.status_code, refused.status_code) == (302, 200)
    assert "This name is taken" in refused.text


def test_a_stale_form_undoes_no_upgrade_ban_or_new_right(owner):
    guest = create_guest().player
    url = page_of(guest) + "change/"
    stale = owner.form(url, "player_form")
    upgrade_guest(guest, "Иван", PASSWORD, "ivan@example.com")
    ban(guest, "Spam", staff=owner.player)
    guest.groups.add(group_id("Curator"))

    assert owner.post(url, stale | {"is_staff": "on"}).status_code == 302

    player = Player.objects.get(pk=guest.pk)
    assert (player.username, player.email, player.is_guest) == ("Иван", "ivan@example.com", False)
    assert (player.is_staff, player.is_active, player.groups.get().name) == (True, False, "Curator")
    assert player.check_password(PASSWORD)


def test_two_edits_of_one_account_s_groups_meet_and_the_second_is_told(owner, ivan):
    url = page_of(ivan.player) + "change/"
    form = owner.form(url, "player_form")
    owner.post(url, form | {"groups": [group_id("Curator")]})

    refused = owner.post(url, form | {"groups": [group_id("Support")]}).text
    assert "changed this to “Curator”" in refused

    owner.post(url, filled_form(refused, "player_form"))
    assert ivan.player.groups.get().name == "Support"


def test_rights_can_be_taken_away_but_not_from_oneself(owner):
    support = Staff("Support")
    for player in (support.player, owner.player):
        url = page_of(player) + "change/"
        form = owner.form(url, "player_form")
        unticked = {name: value for name, value in form.items() if name not in ("is_staff", "is_superuser", "groups")}
        assert owner.post(url, unticked).status_code == 302

    assert list(Player.objects.filter(is_staff=True, is_superuser=True)) == [owner.player]
    assert not support.player.groups.exists()
    assert support.get(PLAYERS).status_code == 302


def test_a_guest_cannot_be_made_staff(owner):
    url = page_of(create_guest().player) + "change/"

    assert "cannot be staff" in owner.post(url, owner.form(url, "player_form") | {"is_staff": "on"}).text
