import re
from datetime import UTC, datetime
from html import unescape
from io import StringIO
from uuid import uuid4

import pytest
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.utils.html import strip_tags

from boosters.payments.models import CoinPack
from collection.accounts.bans import ban, unban
from collection.accounts.models import Player
from collection.core.staff_log.audit import audit_staff_log
from collection.core.staff_log.models import StaffAction
from collection.wallet.actions import InsufficientCoins, set_economy
from collection.wallet.grants import grant_coins
from collection.wallet.models import Economy
from collection.wallet.promo.models import PromoCode
from morigard_site.backoffice.erasure import erase_player
from morigard_site.backoffice.roles import install_roles
from tests.support.backoffice import ECONOMY, LOG, Staff, page_of
from tests.support.database import at_once

CODES, GROUPS = "/admin/promo/promocode/", "/admin/auth/group/"


@pytest.fixture
def owner(game):
    return Staff(username="olga")


def rows(reader, language="en", **query):
    """Oldest first, each as its lines of text without the time."""
    page = reader.get(LOG, query, headers={"Accept-Language": language}).text
    found = re.findall(r'<td class="field-who">.*?</tr>', page, re.DOTALL)
    texts = [unescape(strip_tags(row.replace("</td>", "\n"))) for row in reversed(found)]
    return [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]


def test_a_change_reads_in_either_language_whatever_its_author_used(owner):
    form = owner.form(ECONOMY, "economy_form") | {"booster_price": 80}
    owner.post(ECONOMY, form, headers={"Accept-Language": "ru"})

    assert rows(owner) == [["olga", "Economy", "economy", "Changed", "Booster price: 100 → 80"]]
    assert rows(owner, "ru") == [["olga", "Экономика", "экономика", "Изменено", "Цена бустера: 100 → 80"]]
    assert not LogEntry.objects.exists()


def test_commands_are_logged_and_one_that_changes_nothing_is_not(committing, owner, ivan):
    for arguments in ("economy --welcome-coins 5", "economy --welcome-coins 5", "player erase Иван"):
        call_command(*arguments.split(), stdout=StringIO())
    call_command("createsuperuser", username="boss", email="b@example.com", interactive=False, stdout=StringIO())

    assert [row[1:] for row in rows(owner, who="command-line")] == [
        ["Economy", "economy", "Changed", "Welcome coins: 300 → 5"],
        ["Accounts", Player.objects.get(pk=ivan.player.pk).username, "Account erased"],
        ["Rights", "boss", "Added", "Staff: yes", "Superuser status: yes"],
    ]


def test_a_promo_code_is_followed_from_its_adding_to_its_deletion(owner, settings):
    owner.post(f"{CODES}add/", {"code": "<b>ВЕСНА", "amount": 50})
    code = PromoCode.objects.get()
    edited = {"code": code.code, "amount": 50, "cap": 10, "expires_at_0": "2030-03-01", "expires_at_1": "12:00"}
    for _twice in range(2):
        owner.post(f"{CODES}{code.pk}/change/", edited)
    owner.post(CODES, {"action": "delete_selected", "_selected_action": code.pk, "post": "yes"})

    settings.STAFF_TIME_ZONE = "Europe/Moscow"
    added, changed, deleted = (row[3:] for row in rows(owner, q="весна"))
    assert added == ["Added", "Code: <b>ВЕСНА", "Coins: 50"]
    assert changed == ["Changed", "Expires: — → 1 March 2030, 15:00:00 MSK", "Cap: — → 10"]
    assert deleted[:3] == ["Deleted", "Code: <b>ВЕСНА → —", "Coins: 50 → —"]


def test_a_pack_s_price_is_logged_as_money(owner):
    pack = CoinPack.objects.create(code="small", provider="stripe", coins=500, amount=399, currency="USD")
    form = {"code": "small", "provider": "stripe", "coins": 500, "price": "4.99", "currency": "USD"}

    owner.post(f"/admin/payments/coinpack/{pack.pk}/change/", form)

    assert rows(owner, "ru")[0][-2:] == ["Цена: 3,99\xa0USD → 4,99\xa0USD", "В продаже: да → нет"]


def test_of_two_edits_at_once_the_second_starts_from_the_first(committing, owner):
    code = PromoCode.objects.create(code="snow", amount=10)
    url = f"{CODES}{code.pk}/change/"

    at_once(*[lambda amount=amount: owner.post(url, {"code": "snow", "amount": amount}) for amount in (20, 30)])

    first, second = (entry.lines()[0] for entry in StaffAction.objects.order_by("pk"))
    assert (first.old, second.old, second.new) == ("10", first.new, str(PromoCode.objects.get().amount))


def test_rights_are_logged_however_they_come_and_go(owner, maria):
    permission = Permission.objects.get(codename="change_economy")
    owner.post(f"{GROUPS}add/", {"name": "Treasury", "permissions": [permission.pk]})
    own, support = (Group.objects.get(name=name).pk for name in ("Treasury", "Support"))
    account = f"{page_of(maria.player)}change/"
    owner.post(account, owner.form(account, "player_form") | {"is_staff": "on", "groups": [own, support]})
    owner.post(f"{GROUPS}{own}/delete/", {"post": "yes"})

    assert [row[2:] for row in rows(owner, "ru", topic__exact="rights")] == [
        ["Treasury", "Добавлено", "Имя: Treasury", "Права: Экономика: изменение"],
        ["maria", "Изменено", "Сотрудник: нет → да", "Группы: — → Treasury, Поддержка"],
        ["Treasury", "Удалено", "Имя: Treasury → —", "Права: Экономика: изменение → —"],
        ["maria", "Изменено", "Группы: Treasury, Поддержка → Поддержка"],
    ]


def test_an_upgrade_that_changes_a_ready_made_group_is_logged_once(owner):
    Group.objects.get(name="Support").permissions.remove(Permission.objects.get(codename="view_entry"))

    install_roles("default")
    install_roles("default")

    assert [row[2:] for row in rows(owner)] == [
        ["Support", "Changed by an upgrade", "Permissions given: Ledger entry: view"]
    ]


def test_grants_and_bans_are_logged_unless_refused_and_can_be_filtered(owner, ivan, maria):
    clerk = Staff("Support", username="clerk").player
    grant_coins(ivan.player, -50, "A slip", staff=clerk, key=uuid4())
    with pytest.raises(InsufficientCoins):
        grant_coins(ivan.player, -5000, "Too much", staff=clerk, key=uuid4())
    ban(maria.player, "Spam", staff=clerk)
    unban(maria.player, staff=owner.player)

    taken, banned, lifted = rows(owner)
    assert taken == ["clerk", "Grants", "Иван", "Coins taken", "Coins: -50", "Balance: 300 → 250", "Reason: A slip"]
    assert banned[3:] == ["Ban imposed", "Banned: no → yes", "Reason for the ban: Spam"]
    assert rows(owner, topic__exact="ban") == rows(owner, q="MARIA") == [banned, lifted]
    assert rows(owner, who=clerk.pk) == [taken, banned]
    assert rows(owner, q=ivan.player.pk) == [taken]
    assert rows(owner, who="nobody") == rows(owner, created_at__year=2001) == []


def test_erasure_takes_the_names_and_the_personal_details_and_leaves_the_rest(owner, ivan):
    clerk = Staff("Support", username="clerk").player
    ban(ivan.player, "Lives at 5 Elm Street", staff=clerk)
    Player.objects.filter(pk=clerk.pk).update(is_staff=False)

    for player in (ivan.player, clerk):
        erase_player(Player.objects.get(pk=player.pk))

    [[author, _topic, subject, *details]] = rows(owner)
    assert (author[:7], subject[:7]) == ("erased-", "erased-")
    assert details == ["Ban imposed", "Banned: no → yes", "Personal details were erased with the account."]
    assert list(audit_staff_log()) == []


@pytest.mark.parametrize("edit", [{"changes": []}, {"personal": []}, {"personal": None, "staff": None}, None])
def test_the_database_refuses_every_other_edit(owner, ivan, edit):
    ban(ivan.player, "Spam", staff=owner.player)

    with pytest.raises(IntegrityError, match="immutable"), transaction.atomic():
        StaffAction.objects.update(**edit) if edit else StaffAction.objects.all().delete()


def test_it_takes_its_own_permission_and_not_even_a_superuser_has_a_form(owner):
    set_economy(booster_price=80)
    entry = f"{LOG}{StaffAction.objects.get().pk}/"
    Group.objects.create(name="Auditors").permissions.add(Permission.objects.get(codename="view_staffaction"))

    assert [Staff(group).get(LOG).status_code for group in ("Support", "Curator", "Auditors")] == [403, 403, 200]
    assert {owner.post(url).status_code for url in (f"{LOG}add/", f"{entry}change/", f"{entry}delete/")} == {403}


def test_what_release_1_0_0_logged_moves_into_it(committing, owner, ivan):
    call_command("migrate", "staff_log", "zero", verbosity=0)
    then, log = datetime(2026, 1, 5, tzinfo=UTC), LogEntry.objects.log_actions
    log(owner.player.pk, [Economy(pk=1)], CHANGE, [{"changed": {"fields": ["Booster price"]}}])
    log(owner.player.pk, [PromoCode(pk=7, code="SNOW")], ADDITION, [{"added": {}}])
    log(owner.player.pk, [ivan.player], CHANGE, [{"changed": {"fields": ["Staff", "Groups"]}}])
    log(owner.player.pk, [ivan.player], CHANGE, "Игрок заблокирован: Спам")
    LogEntry.objects.update(action_time=then)
    call_command("migrate", verbosity=0)

    assert [row[1:] for row in rows(owner, "ru")] == [
        ["Экономика", "-", "Изменено", "Цена бустера"],
        ["Промокоды", "SNOW", "Добавлено"],
        ["Права", "Иван", "Изменено", "Сотрудник, Группы"],
        ["Блокировки", "Иван", "Изменено", "Игрок заблокирован: Спам"],
    ]
    assert (set(StaffAction.objects.values_list("created_at", flat=True)), LogEntry.objects.count()) == ({then}, 0)
    erase_player(ivan.player)
    assert "Спам" not in str(rows(owner))
