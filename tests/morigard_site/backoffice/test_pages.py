"""What holds for every page of the back office."""

import re
import uuid

import pytest
from django.contrib.auth.models import Group
from django.utils.html import strip_tags

from collection.wallet.actions import post_entry
from collection.wallet.models import Reason
from tests.support.backoffice import ECONOMY, LOG, PLAYERS, Staff, page_of
from tests.support.client import Client
from tests.support.factories import BoosterFactory, InviteFactory, MatchFactory, PlayerFactory, SaleFactory


@pytest.fixture
def owner(game):
    return Staff(username="Хозяин")


@pytest.fixture
def veteran(game):
    veteran = Client(PlayerFactory(username="Ветеран", coins=1200))
    live_a_little(veteran, "один")
    return veteran


@pytest.fixture
def pages(veteran):
    groups, player = "/admin/auth/group/", page_of(veteran.player)
    ready_made = f"{groups}{Group.objects.get(name='Support').pk}/change/"
    accounts = [PLAYERS, f"{PLAYERS}?q=ветер", f"{PLAYERS}add/", player, f"{player}change/", f"{player}history/"]
    sales = ["/admin/boosters/sale/", "/admin/boosters/sale/add/"]
    return ["/admin/", "/admin/password_change/", *accounts, ECONOMY, groups, f"{groups}add/", ready_made, LOG, *sales]


def live_a_little(client, name):
    rival = Client(PlayerFactory(username=f"Ветер-{name}"))
    BoosterFactory(player=client.player, opened=True)
    MatchFactory(host=client.player, guest=rival.player, finished=True)
    MatchFactory(host=rival.player, guest=client.player, format="duel", plies=1)
    SaleFactory()
    InviteFactory(host=client.player)
    post_entry(client.player, 5, Reason.SUPPORT, name, staff=rival.player)


def test_no_page_asks_more_of_the_database_as_the_game_grows(owner, veteran, pages):
    owner.post(
        page_of(veteran.player),
        owner.form(page_of(veteran.player), "grant") | {"grant-amount": 1, "grant-reason": "Дар"},
    )
    before = {url: owner.count_queries(url) for url in pages}
    for name in ("два", "три"):
        live_a_little(veteran, name)
        Group.objects.create(name=name).user_set.add(veteran.player)
        Staff("Support").post(page_of(veteran.player), {"action": "ban", "ban-reason": "Спам"})
        owner.post(page_of(veteran.player), {"action": "unban"})
        veteran = Client(veteran.player)

    assert {url: owner.count_queries(url) for url in pages} == before


def test_the_switch_leaves_no_english_on_any_page(owner, pages):
    assert owner.post("/language", {"language": "ru", "next": PLAYERS}).url == PLAYERS

    def english(url):
        text = strip_tags(re.sub(r"<code>.*?</code>", "", owner.read(url)))
        return set(re.findall(r"(?<![&#])\b[A-Za-z]{3,}", text)) - {"English", "UTC", "nonce"}

    assert {url: words for url in pages if (words := english(url))} == {}


def test_a_page_beyond_one_s_rights_is_refused_in_one_s_language(game):
    refusal = Staff("Curator").get(PLAYERS, headers={"Accept-Language": "ru"})

    assert refusal.status_code == 403
    assert "Недостаточно прав" in refusal.text
    assert "Моригард" in refusal.text


def test_a_missing_page_and_the_total_of_a_list_are_good_russian(owner):
    owner.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"

    missing = owner.get(f"{PLAYERS}{uuid.uuid4()}/")

    assert (missing.status_code, "Такой страницы нет" in missing.text) == (404, True)
    assert '<a href="/admin/">Начало</a>' in missing.text
    assert "Всего: 96" in owner.read("/admin/catalog/draftcard/")


@pytest.mark.parametrize("address", ["draftcard/a%00b/change/", "draftcard/?race__exact=%00", "draftcard/?q=%00"])
def test_a_nul_in_an_address_leads_nowhere(owner, address):
    assert owner.get(f"/admin/catalog/{address}").status_code == 404


def test_the_sign_in_page_has_the_switch(client, db):
    assert 'action="/language"' in client.get("/admin/login/").text


def test_no_page_has_an_inline_script_or_style(owner, pages):
    inline = re.compile(r"<style|<script(?![^>]*\bsrc=)|<[^>]*\s(?:style|on[a-z]+)=")

    assert [url for url in pages if inline.search(owner.read(url))] == []
