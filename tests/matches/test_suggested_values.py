import gzip
import io
import json
import sqlite3
from contextlib import closing
from copy import deepcopy
from dataclasses import asdict
from functools import cache

import pytest
from django.core.management import CommandError, call_command

from collection.catalog.draft import read_draft
from collection.catalog.models import CardSet, DraftCard, DraftChange
from collection.catalog.shipped import shipped_cards
from matches.actions.reports import latest_card_effects, order_report
from matches.models import BalanceReport
from matches.solver.balance.suggestions import report_with_suggestion
from matches.tasks import sweep_reports
from tests.support.backoffice import Staff
from tests.support.reports import REPORTS, page, staff
from tests.support.sets import prepare_set, release_set
from tests.support.sites import ROOT

NINES = {"top": 9, "right": 9, "bottom": 9, "left": 9}
APPLY, STALE = "Apply to the draft", "The draft has changed since this report"


@cache
def result_with_a_strong_nun():
    draft = [asdict(card) | (NINES if card.code == "nun" else {}) for card in shipped_cards()]
    return report_with_suggestion(draft, draft, 1, 1200)


@pytest.fixture
def curator(game):
    return Staff("Curator")


@pytest.fixture
def report(game):
    DraftCard.objects.filter(code="nun").update(**NINES)
    report = order_report()
    report.result, report.standing, report.due_at = deepcopy(result_with_a_strong_nun()), "done", None
    report.save()
    return report


def suggested(report):
    return dict(zip(NINES, report.result["suggestion"]["values"]["nun"], strict=True))


def nun():
    return DraftCard.objects.values(*NINES).get(code="nun")


def apply(browser, report):
    return browser.post(f"{REPORTS}{report.pk}/apply/", follow=True)


def run(*arguments):
    printed = io.StringIO()
    call_command(*arguments, stdout=printed, stderr=io.StringIO())
    return printed.getvalue()


def test_the_page_opens_with_the_culprit_drawn_and_linked(curator, report):
    top = page(curator, report).text.split('id="suggestion"')[0]

    assert "Too strong: Nun." in top
    assert "in careful play from −15 to +25; in greedy play from −6 to +6" in top
    assert top.count('class="card-face"') == 1
    assert '<a href="/admin/catalog/draftcard/nun/change/">Nun</a>' in top
    assert STALE not in top


def test_the_button_applies_the_values_once_and_keeps_later_wording(curator, report):
    DraftCard.objects.filter(code="nun").update(name_en="Abbess")
    assert "only in names, lore or pictures" in page(curator, report).text

    applied = apply(curator, report).text

    change = DraftChange.objects.get(way="balance")
    assert (nun(), change.code, change.after["name_en"]) == (suggested(report), "nun", "Abbess")
    assert change.author
    assert (APPLY in applied, "may no longer hold" in applied) == (False, False)

    DraftCard.objects.filter(code="nun").update(**NINES)
    assert "applied already" in apply(curator, report).text
    assert nun() == NINES


def test_a_card_that_has_changed_since_is_not_overwritten(curator, report):
    DraftCard.objects.filter(code="nun").update(top=1)

    shown = page(curator, report).text
    assert (STALE in shown, APPLY in shown) == (True, False)
    assert "These cards have changed since the report: Nun (nun)" in apply(curator, report).text
    assert nun() == NINES | {"top": 1}


def test_values_that_another_set_has_taken_since_are_refused(curator, report):
    prepare_set("winter")
    DraftCard.objects.filter(code="winter_0").update(**suggested(report))

    assert "now have values that the report suggests" in apply(curator, report).text
    assert nun() == NINES


def test_a_change_to_another_card_only_warns(curator, report):
    DraftCard.objects.filter(code="baker").update(top=7)

    assert "Other cards have changed since these values were confirmed" in page(curator, report).text
    apply(curator, report)
    assert nun() == suggested(report)


def test_only_a_post_from_those_who_may_change_the_draft_applies_them(curator, report):
    reader = staff("view_draftcard")

    assert APPLY not in page(reader, report).text
    assert apply(reader, report).status_code == 403
    assert APPLY in curator.get(f"{REPORTS}{report.pk}/apply/", follow=True).text
    assert nun() == NINES


def test_a_report_stored_by_the_first_release_opens_with_a_verdict(curator, tmp_path):
    database = tmp_path / "old.sqlite3"
    database.write_bytes(gzip.decompress((ROOT / "tests/releases/1.0.0/site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(database)) as old:
        draft, result = map(json.loads, old.execute("SELECT draft, result FROM matches_balancereport").fetchone())
    report = BalanceReport.objects.create(draft=draft, result=result, standing="done", live_id=1, seed=1, duels=300)

    shown = page(curator, report).text

    assert ("Fair: in careful play from −15 to +25." in shown, shown.count('class="panel chart"')) == (True, 10)
    assert "suggests no values" in apply(curator, report).text


def test_the_command_writes_an_expansions_suggestion_as_a_file_that_can_be_imported(game, tmp_path):
    before, file = prepare_set("winter"), str(tmp_path / "better.xlsx")
    DraftCard.objects.filter(code="winter_3").update(**NINES)

    printed = run("catalog", "balance", "--set", "Winter", "--duels", "1200", "--suggest", file)
    run("catalog", "import", file, "--set", "winter", "--replace")

    draft, values = read_draft("winter"), BalanceReport.objects.get().result["suggestion"]["values"]
    assert printed.startswith("Too strong: Card winter 3")
    assert "base set’s boosters" in printed
    assert {card.code: list(card.values) for card in draft.cards} == {c.code: list(c.values) for c in before} | values
    assert ("winter_3" in values, draft.faults) == (True, [])


def test_a_report_on_an_expansion_gives_its_figures_and_outlives_it(curator):
    release_set("winter")
    assert curator.post(f"{REPORTS}add/", {"seed": 1, "card_set": "winter"}).status_code == 302
    BalanceReport.objects.update(duels=300)
    sweep_reports()

    report = BalanceReport.objects.get()
    assert set(latest_card_effects().effects) == {f"winter_{number}" for number in range(10)}
    assert "Its hands take" in page(curator, report).text
    CardSet.objects.filter(code="winter").delete()
    assert "This set has been deleted" in page(curator, report).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--set", "nowhere"], "There is no set “nowhere”"),
        (["--set", "winter"], "needs from 10 to 120 cards"),
        (["--suggest", "values.txt"], "must end in .csv or .xlsx"),
        (["--suggest", "no/such/folder.csv"], "Cannot write"),
    ],
)
def test_the_command_refuses_before_it_plays(game, options, cause):
    prepare_set("winter", size=5)

    with pytest.raises(CommandError, match=cause):
        run("balance", *options)

    assert not BalanceReport.objects.exists()
