import re
from datetime import datetime, timedelta
from decimal import Decimal
from io import BytesIO

import pytest
from django.contrib.auth.models import Group, Permission
from django.utils.html import strip_tags
from openpyxl import load_workbook

from boosters.payments.models import Payment
from collection.core.admin_charts import Series, bar_chart
from matches.models import Match
from morigard_site.backoffice.dashboard.models import Dashboard
from morigard_site.backoffice.dashboard.page import TABLES
from tests.support.backoffice import Staff
from tests.support.curating import edit
from tests.support.dashboard import count
from tests.support.factories import BoosterFactory, InviteFactory, PaymentFactory, PlayerFactory, QueueDuelFactory
from tests.support.sets import prepare_set

FUNNEL = "/admin/figures/funnel.xlsx"


@pytest.fixture
def busy_site(clock, stripe):
    """It has something for every table."""
    count()
    ada = PlayerFactory()
    QueueDuelFactory(host=ada, finished=True)
    PaymentFactory(player=ada, provider=stripe, paid=True)
    clock.jump(days=1)
    BoosterFactory(player=ada)
    clock.jump(days=1)
    count()


def notices(owner):
    section = re.search(r'id="attention".*?</section>', owner.read("/admin/"), re.DOTALL)[0]
    return re.findall(r"<b>(.*?)</b>", section)


def test_it_is_the_first_page_only_for_those_with_the_right(owner):
    Group.objects.create(name="Analysts").permissions.add(Permission.objects.get(codename="view_figures"))
    analyst, support = Staff("Analysts"), Staff("Support")

    assert "What needs a look" in analyst.read("/admin/")
    assert analyst.get(FUNNEL).status_code == 200
    assert "What needs a look" not in support.read("/admin/")
    assert "/admin/payments/payment/" in support.read("/admin/")
    assert (support.get(FUNNEL).status_code, support.post("/admin/figures/count").status_code) == (403, 403)
    assert all("/admin/payments/payment/" in owner.read(page) for page in ("/admin/", "/admin/pages/"))
    owner.logout()
    assert owner.get(FUNNEL).url.startswith("/admin/login/")


def test_a_new_site_s_page_says_what_will_appear(owner):
    for _before_and_after_a_count in range(2):
        page = owner.read("/admin/")

        assert "No players yet" in page
        assert "Different players who were active from Monday to Sunday" in page
        assert not re.search(r"<svg height|Download|filled in", page)
        count()


def test_every_table_has_its_definitions_and_spreadsheets_in_russian_too(owner, busy_site):
    owner.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"

    page = owner.read("/admin/")

    boxes = dict(re.findall(r'<section id="table-([\w-]+)"(.*?)</section>', page, re.DOTALL))
    assert boxes.keys() == TABLES.keys()
    for name, box in boxes.items():
        assert strip_tags(box.partition('class="definitions quiet">')[2]).strip(), name
        sheet = load_workbook(BytesIO(owner.get(re.search(r'href="(.*?\.xlsx.*?)"', box)[1]).getvalue())).active
        assert sheet.max_row == box.count("<tr>") > 1, name
    english = set(re.findall(r"(?<![&#])\b[A-Za-z]{3,}", re.sub("<[^>]*>", " ", page)))
    assert english == {"English", "UTC", "XLSX", "CSV", "USD", "stripe"}
    assert not re.search(r'\b(x|y|width|height|value)="\d+,\d', page)


def test_a_spreadsheet_keeps_numbers_dates_and_text_apart(owner, busy_site):
    Payment.objects.update(pack="=1+1")
    Dashboard.objects.all().delete()
    count()

    def second_row(name):
        return load_workbook(BytesIO(owner.get(f"/admin/figures/{name}.xlsx").getvalue())).active[2]

    pack = second_row("revenue-by-pack")
    assert [cell.value for cell in pack] == ["=1+1", "USD", 1, Decimal(10), 0, Decimal(10)]
    assert pack[0].data_type == "s"
    assert list(owner.table("revenue-by-pack")) == ["'=1+1"]
    assert second_row("active-by-day")[0].value == datetime.fromisoformat("2026-04-01")
    assert second_row("funnel")[2].number_format == "0.0%"
    assert "funnel-2026-03-26-2026-04-01.xlsx" in owner.get(FUNNEL, {"days": 7})["Content-Disposition"]
    assert owner.get("/admin/figures/funnel.pdf").status_code == owner.get("/admin/figures/x.csv").status_code == 404


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ({"first": "2026-03-20", "last": "2026-03-10"}, "The first day cannot be after the last day"),
        ({"first": "2020-01-01"}, "three years or less"),
        ({"last": "0001-01-01"}, "The year cannot be before 2000"),
        ({"first": "yesterday"}, "First day: Enter a valid date"),
        ({"days": "0"}, "Days: Ensure this value"),
    ],
)
def test_a_bad_period_is_named_and_what_was_typed_is_kept(owner, query, complaint):
    page = owner.read(FUNNEL, **query)

    assert complaint in page
    assert all(f'value="{value}"' in page for name, value in query.items() if name != "days")


def test_what_needs_a_look(owner, clock, stripe):
    late, failing, _in_time = InviteFactory.create_batch(3)
    real, test = PaymentFactory.create_batch(2, provider=stripe)
    assert notices(owner) == []

    Payment.objects.filter(pk__in=[real.pk, test.pk]).update(status="held")
    Payment.objects.filter(pk=test.pk).update(test=True)
    Match.objects.filter(pk=late.pk).update(due_at=clock.now - timedelta(seconds=61))
    Match.objects.filter(pk=failing.pk).update(attempts=3)
    edit("fairy", lore_en="Not published yet.")
    prepare_set("winter", name_en="Winter")

    assert notices(owner) == [
        "Held payments: 1",
        "Overdue work: matches and analyses (2)",
        "Unpublished draft of “Base set”. Cards added: 0, changed: 1, removed: 0",
        "Unpublished draft of “Winter”. Cards added: 10, changed: 0, removed: 0",
    ]


def test_stacked_bars_stand_on_one_another_and_losses_hang_below():
    chart = bar_chart(["Mon"], [Series("a", [30]), Series("b", [-20]), Series("c", [10])], stacked=True)

    a, b, c = (bars[0] for _title, _colour, bars in chart.series)
    axis = next(y for y, label in chart.levels if label == "0")
    assert (a.y + a.height, c.y + c.height, b.y) == pytest.approx((axis, a.y, axis))
    assert (a.height / c.height, b.height / c.height) == pytest.approx((3, 2), rel=0.01)
