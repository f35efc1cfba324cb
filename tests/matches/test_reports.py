import io
import sys

import pytest
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.utils import timezone

from collection.catalog.models import DraftCard
from matches.actions.reports import latest_card_effects, order_report
from matches.models import BalanceReport
from matches.tasks import sweep_reports
from tests.support.backoffice import Staff
from tests.support.browser import launch_chromium
from tests.support.reports import REPORTS, page, staff


@pytest.fixture
def curator(game):
    return Staff("Curator")


def test_a_curator_starts_a_report_from_the_review_and_sees_what_the_draft_would_do(curator):
    DraftCard.objects.filter(code="nun").update(top=9, right=9, bottom=9, left=9, name_en="<b>Abbess</b>")
    assert f"{REPORTS}add/" in curator.get("/admin/catalog/draftcard/review/").text

    first, second = (curator.post(f"{REPORTS}add/", {"seed": 1}) for _ in range(2))

    report = BalanceReport.objects.get()
    assert first.url == second.url == f"{REPORTS}{report.pk}/change/"
    assert (page(curator, report)["Refresh"], "<progress" in page(curator, report).text) == ("2", True)

    BalanceReport.objects.update(duels=1200)
    sweep_reports()

    report.refresh_from_db()
    draft, live = (report.result[side]["tiers"]["starter"]["card_effects"]["nun"] for side in ("draft", "live"))
    shown = page(curator, report)
    assert (report.standing, report.progress, "Refresh" in shown) == ("done", 1, False)
    assert draft["low"] > live["high"]
    assert shown.text.count('class="panel chart"') == 12
    assert "&lt; &lt;b&gt;Abbess" in shown.text
    assert "<b>Abbess" not in shown.text
    assert "Монахиня" in page(curator, report, accept_language="ru").text
    assert f"Balance report {report.pk}" in curator.get(REPORTS).text


def test_no_words_of_a_chart_are_clipped_or_run_into_each_other(curator):
    collisions = """charts => charts.flatMap(chart => {
        const frame = chart.getBoundingClientRect()
        const texts = [...chart.querySelectorAll("text")].map(text => [text.textContent, text.getBoundingClientRect()])
        const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
        return texts.filter(([, box]) => box.left < frame.left || texts.some(([, other]) => meet(box, other)))
            .map(([words]) => words)
    })"""
    report = order_report(duels=300)
    sweep_reports()
    pages = [page(curator, report, accept_language=language).text for language in ("en", "ru")]

    with launch_chromium() as chromium:
        tab = chromium.new_page()
        for html in pages:
            tab.set_content(html)
            tab.add_style_tag(path=finders.find("matches/balance.css"))
            tab.add_style_tag(content="body { font-family: DejaVu Sans, system-ui; }")  # the widest in common use
            assert tab.locator(".chart svg").count() == 12
            assert tab.locator(".chart svg").evaluate_all(collisions) == []


def test_a_report_that_was_cut_off_says_so_and_can_be_run_again(curator):
    report = order_report(duels=300, as_job=False)
    sweep_reports()
    assert "Refresh" in page(curator, report)

    BalanceReport.objects.update(due_at=timezone.now())  # nothing has held it
    sweep_reports()

    assert "cut off" in page(curator, report).text
    assert "Run it again" in page(curator, report).text
    assert curator.post(f"{REPORTS}add/", {"seed": 1}).url != f"{REPORTS}{report.pk}/change/"


def test_a_report_that_fails_says_why(curator, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/bin/false")

    with pytest.raises(CommandError, match="can be run again"):
        call_command("balance")

    assert "The search failed" in page(curator, BalanceReport.objects.get()).text


def test_a_broken_draft_is_not_played_and_no_report_on_it_is_offered(curator):
    assert f"{REPORTS}add/" in curator.get(REPORTS).text
    DraftCard.objects.filter(code="nun").delete()

    assert [url for url in ("/admin/", REPORTS) if f"{REPORTS}add/" in curator.get(url).text] == []
    assert "Mend it first" in curator.post(f"{REPORTS}add/", {"seed": 1}, follow=True).text
    assert not BalanceReport.objects.exists()


def test_only_those_who_may_change_the_draft_may_start_one(game):
    report = order_report()
    reader, outsider = staff("view_draftcard"), staff("view_player")

    assert (page(reader, report).status_code, page(outsider, report).status_code) == (200, 403)
    assert reader.post(f"{REPORTS}add/", {"seed": 2}).status_code == 403


def test_the_command_prints_the_same_report_for_the_same_seed(game):
    def balance(seed):
        printed = io.StringIO()
        call_command("balance", "--seed", seed, "--duels", "300", stdout=printed, stderr=io.StringIO())
        return printed.getvalue()

    assert balance("5") == balance("5") != balance("6")


def test_the_simulated_figures_on_offer_are_those_of_the_live_values(game):
    assert latest_card_effects() is None
    DraftCard.objects.filter(code="nun").update(top=9, right=9, bottom=9, left=9)
    report = order_report(duels=300)
    sweep_reports()

    report.refresh_from_db()
    effects = latest_card_effects().effects
    assert (len(effects), effects["nun"]) == (92, report.result["live"]["tiers"]["starter"]["card_effects"]["nun"])
