from datetime import UTC, datetime, timedelta

import pytest

from boosters.models import Sale
from collection.core.staff_log.models import StaffAction, Topic
from tests.support.backoffice import Staff, question_on, say_yes
from tests.support.clock import Clock
from tests.support.factories import SaleFactory
from tests.support.sets import prepare_set

SALES = "/admin/boosters/sale/"
NOON = datetime(2026, 1, 10, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    settings.STAFF_TIME_ZONE = "Europe/Moscow"
    clock = Clock(monkeypatch)
    clock.now = NOON
    return clock


@pytest.fixture
def owner(game):
    return Staff()


def add(owner, start=("2026-01-11", "10:00"), end=("2026-01-12", "10:00"), **fields):
    times = dict(zip(["starts_at_0", "starts_at_1", "ends_at_0", "ends_at_1"], start + end, strict=True))
    form = owner.form(f"{SALES}add/", "sale_form") | {"card_set": "base", "percent": 25} | times | fields
    return owner.post(f"{SALES}add/", form, follow=True)


def change(owner, sale, **fields):
    page = f"{SALES}{sale.pk}/change/"
    return owner.post(page, owner.form(page, "sale_form") | {"card_set": "base"} | fields, follow=True)


def test_a_sale_is_scheduled_in_the_staffs_zone_and_every_change_is_logged(owner):
    listed = add(owner).text

    sale = Sale.objects.get()
    assert sale.starts_at == datetime(2026, 1, 11, 7, tzinfo=UTC)
    assert "100 → 75" in listed
    assert "Scheduled" in listed
    change(owner, sale, percent=30)
    assert "25 → 30" in owner.read(f"{SALES}{sale.pk}/history/")
    owner.post(f"{SALES}{sale.pk}/delete/", {"post": "yes"})
    logged = StaffAction.objects.filter(topic=Topic.SALE, staff=owner.player).order_by("pk")
    assert [entry.action["en"] for entry in logged] == ["Added", "Changed", "Deleted"]


@pytest.mark.parametrize("start", [("", ""), ("2026-01-01", "00:00")])
def test_a_sale_that_starts_at_once_asks_first_and_is_added_once(owner, ivan, start):
    asked = add(owner, start)

    assert question_on(asked)[:3] == [
        "Sell at this price?",
        "Base set: a booster will cost 75 in place of 100.",
        "Start: now. End: 12 January 2026, 10:00 MSK.",
    ]
    assert not Sale.objects.exists()
    assert "Running" in say_yes(asked).text
    assert "done already" in say_yes(asked).text
    assert Sale.objects.get().starts_at == NOON
    assert ivan.get("/shop").ok["booster"]["price"] == 75


def test_a_huge_discount_asks_even_if_it_is_for_later(owner):
    assert question_on(add(owner, percent=80))[0] == "Sell at this price?"
    assert question_on(add(owner, percent=100))[0] == "Give boosters away for nothing?"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"percent": 0}, "greater than or equal to 1"),
        ({"percent": 101}, "less than or equal to 100"),
        ({"end": ("2026-01-11", "10:00")}, "A sale must end after it starts."),
        ({"start": ("", ""), "end": ("2026-01-10", "14:59")}, "This time has passed."),
        ({"end": ("", "")}, "This field is required."),
        ({"end": ("9999-12-30", "23:59")}, "A sale can end at most a year from now."),
        ({"card_set": "winter"}, "Select a valid choice."),
    ],
)
def test_a_wrong_sale_is_refused_with_the_reason(owner, fields, complaint):
    if "card_set" in fields:
        prepare_set("winter")

    assert complaint in add(owner, **fields).text
    assert not Sale.objects.exists()


def test_staff_are_told_of_an_overlap_and_which_sale_applies(owner, clock):
    SaleFactory(percent=50, ends_at=NOON + timedelta(days=7))

    assert "Only the larger discount applies." in add(owner).text
    clock.jump(days=1)
    assert owner.read(SALES).count("A larger discount applies") == 1


def test_ending_sales_ends_only_the_running_ones(owner, ivan, clock):
    running, later = SaleFactory(), SaleFactory(starts_at=NOON + timedelta(days=3))
    clock.jump(hours=1)

    page = owner.post(SALES, {"action": "end_now", "_selected_action": [running.pk, later.pk]}, follow=True)

    assert "Only a running sale can be ended." in page.text
    assert list(Sale.objects.order_by("pk").values_list("ends_at", flat=True)) == [clock.now, later.ends_at]
    assert ivan.get("/shop").ok["booster"]["price"] == 100
    assert "15:00:00 MSK → 10 January 2026, 16:00:00 MSK" in owner.read(f"{SALES}{running.pk}/history/")


def test_an_end_that_is_moved_into_the_past_counts_as_now(owner, clock):
    sale = SaleFactory()
    clock.jump(hours=2)

    change(owner, sale, ends_at_0="2026-01-10", ends_at_1="16:00")

    assert list(Sale.objects.values_list("starts_at", "ends_at")) == [(NOON, clock.now)]


def test_support_sees_sales_and_changes_none(game):
    clerk, sale = Staff("Support"), SaleFactory()

    assert "Base set" in clerk.read(f"{SALES}{sale.pk}/change/")
    clerk.post(SALES, {"action": "end_now", "_selected_action": sale.pk})
    assert clerk.post(f"{SALES}{sale.pk}/change/", {"percent": 99}).status_code == 403
    assert Sale.objects.get().ends_at == sale.ends_at
