from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps

from collection.catalog.models import CardSet
from collection.wallet.models import Entry
from collection.wallet.promo.models import PromoCode
from tests.support.backoffice import Staff, filled_form, page_of
from tests.support.factories import PlayerFactory

CODES = "/admin/promo/promocode/"


@pytest.fixture(autouse=True)
def berlin(settings):
    settings.STAFF_TIME_ZONE = "Europe/Berlin"


def add_code(owner, day, time):
    return owner.post(f"{CODES}add/", {"code": "Thaw", "amount": 5, "starts_at_0": day, "starts_at_1": time})


def test_staff_enter_and_read_times_in_their_zone(game):
    owner = Staff()

    add_code(owner, "2040-07-01", "01:30")

    code = PromoCode.objects.get()
    page = f"{CODES}{code.pk}/change/"
    form = owner.form(page, "promocode_form")
    assert code.starts_at == datetime(2040, 6, 30, 23, 30, tzinfo=UTC)
    assert (form["starts_at_0"], form["starts_at_1"]) == (["2040-07-01"], ["01:30:00"])
    assert owner.read(page).count(">Europe/Berlin<") == 2
    owner.post(page, form | {"starts_at_0": "2040-12-01"})
    assert "1 December 2040, 01:30:00 CET" in owner.read(f"{CODES}{code.pk}/history/")


@pytest.mark.parametrize(
    ("theirs", "shown"), [(datetime(2040, 7, 1, 10, tzinfo=UTC), "July 1, 2040, noon"), (None, "—")]
)
def test_a_time_that_a_colleague_has_just_changed_is_told_in_the_zone_and_can_be_replaced(game, theirs, shown):
    CardSet.objects.update(on_sale_from=datetime(2040, 1, 1, tzinfo=UTC))
    owner, page = Staff(), "/admin/catalog/cardset/base/change/"
    stale = owner.form(page, "cardset_form")
    CardSet.objects.update(on_sale_from=theirs)

    refused = owner.post(page, stale | {"on_sale_from": "2040-08-01T12:00"}).text
    assert f"changed this to “{shown}”" in refused

    owner.post(page, filled_form(refused, "cardset_form"))
    assert CardSet.objects.get().on_sale_from == datetime(2040, 8, 1, 10, tzinfo=UTC)


def test_a_time_that_the_clocks_skip_is_refused(game):
    page = add_code(Staff(), "2040-03-25", "02:30")

    assert "be interpreted in time zone Europe/Berlin" in page.text
    assert not PromoCode.objects.exists()


@pytest.mark.parametrize(
    ("zone", "day", "time"), [("America/New_York", "9999-12-31", "23:59"), ("Asia/Tokyo", "0001-01-01", "00:00")]
)
def test_a_time_at_an_end_of_the_calendar_is_refused(game, settings, zone, day, time):
    settings.STAFF_TIME_ZONE, owner = zone, Staff()
    new_set = {"code": "winter", "name_ru": "Зима", "price": 50, "on_sale_from": f"{day}T{time}"}

    pages = [add_code(owner, day, time), owner.post("/admin/catalog/cardset/add/", new_set)]

    assert all("Check the year." in page.text for page in pages)


def test_an_upgrade_keeps_a_code_that_expires_with_the_calendar_open_to_editing(game):
    code = PromoCode.objects.create(code="Ever", amount=5, expires_at=datetime(9999, 12, 31, 23, 59, tzinfo=UTC))
    owner, page = Staff(), f"{CODES}{code.pk}/change/"

    import_module("collection.wallet.promo.migrations.0002_start_time").keep_within_the_calendar(apps, None)

    assert "Dec. 31, 9999" in owner.read(CODES)
    owner.post(page, owner.form(page, "promocode_form") | {"amount": 6})
    assert PromoCode.objects.get().amount == 6


def test_the_support_page_follows_the_zone_and_the_api_stays_in_utc(ivan):
    player = PlayerFactory(joined_at=datetime(2020, 1, 1, 23, 30, tzinfo=UTC))

    assert "Jan. 2, 2020, 12:30 a.m. Europe/Berlin" in Staff().read(page_of(player))

    (entry,) = ivan.everything("/wallet/entries")
    assert entry["created_at"].endswith("Z")
    assert datetime.fromisoformat(entry["created_at"]) == Entry.objects.get(player=ivan.player).created_at
