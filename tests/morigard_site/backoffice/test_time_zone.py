from datetime import UTC, datetime

import pytest

from collection.wallet.models import Entry
from collection.wallet.promo.models import PromoCode
from tests.support.backoffice import Staff, page_of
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


def test_a_time_that_the_clocks_skip_is_refused(game):
    page = add_code(Staff(), "2040-03-25", "02:30")

    assert "be interpreted in time zone Europe/Berlin" in page.text
    assert not PromoCode.objects.exists()


def test_the_support_page_follows_the_zone_and_the_api_stays_in_utc(ivan):
    player = PlayerFactory(joined_at=datetime(2020, 1, 1, 23, 30, tzinfo=UTC))

    assert "Jan. 2, 2020, 12:30 a.m. Europe/Berlin" in Staff().read(page_of(player))

    (entry,) = ivan.everything("/wallet/entries")
    assert entry["created_at"].endswith("Z")
    assert datetime.fromisoformat(entry["created_at"]) == Entry.objects.get(player=ivan.player).created_at
