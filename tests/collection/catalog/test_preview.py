"""What the admin shows before and after an import."""

import re
from dataclasses import replace
from io import BytesIO

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.catalog.actions import publish_draft, roll_back
from collection.catalog.draft import draft_cards, read_draft
from collection.catalog.editing import discard_draft
from collection.catalog.reverts import find_reverts
from collection.catalog.sheets.reading import read_sheet
from collection.catalog.sheets.writing import write_csv
from tests.support.curating import DRAFT, drafted, edit, fields_of, import_sheet, owners_sheet
from tests.support.sheets import SHIPPED

pytestmark = pytest.mark.usefixtures("game")


def send(curator, content, **fields):
    return curator.post(DRAFT + "import/", {"sheet": SimpleUploadedFile("cards", content), **fields})


def words(html):
    return " ".join(re.sub("<[^>]*>", "", html).split())


def reverted(content, **options):
    draft = read_draft()
    reverts = find_reverts(draft, read_sheet(BytesIO(content), draft, **options).changes)
    return {revert.change.card.code: revert.change.summary for revert in reverts}


def test_a_replacement_shows_every_difference_and_counts_cards_by_kind(curator):
    own = [replace(card, code=f"own_{card.code}", name_en="", lore_en="") for card in SHIPPED[1:]]
    own[0] = replace(own[0], name_en="Gosling", lore_ru="Своя история")

    preview = send(curator, write_csv([replace(SHIPPED[0], name_en="", lore_ru=""), *own]), replace="on")
    done = curator.post(DRAFT + "confirm/", fields_of(preview), follow=True)

    assert "Cards to add: 95, to change: 1, to remove: 95" in preview.text
    assert f"English name: Nun → — Russian lore: {SHIPPED[0].lore_ru} → — Added cards" in words(preview.text)
    assert "New card Russian name: Гусятница Russian lore: Своя история" in words(preview.text)
    assert "The file is imported. Cards added: 95, changed: 1, removed: 95." in done.text
    assert "191" not in re.findall(r"\w+", words(done.text))


def test_a_preview_says_whose_published_work_an_older_export_would_undo(curator):
    older = write_csv([replace(SHIPPED[0], left=7), *SHIPPED[1:]])
    edit("nun", top=9)
    publish_draft()

    section = re.search(r'id="reverts".*?</section>', send(curator, older).text, re.DOTALL)[0]

    (warning,) = re.findall(r"<li>(.*?)</li>", section, re.DOTALL)
    assert words(warning).startswith("Nun — top: 9 → 5 · Анна, ")


def test_an_export_of_any_earlier_release_or_draft_is_recognised():
    edit("nun", top=6)
    of_the_draft = write_csv(draft_cards())
    edit("nun", top=7)
    publish_draft()
    edit("zombie", code="ghoul")
    publish_draft()

    assert reverted(of_the_draft, replace=True).keys() == {"nun", "zombie"}
    assert reverted(write_csv(SHIPPED[:1])) == {"nun": "top: 7 → 5"}


def test_an_export_made_before_a_rollback_is_recognised():
    edit("nun", top=9)
    publish_draft()
    older = write_csv(draft_cards())
    roll_back()

    assert reverted(older) == {"nun": "top: 5 → 9"}


def test_new_values_and_work_that_was_never_published_are_no_revert():
    edit("nun", top=8)
    discard_draft(read_draft().stamp, "")
    edit("zombie", top=9)
    publish_draft()
    edit("fairy", top=9)

    assert reverted(b"code,top\nnun,8\nzombie,1") == {}
    assert reverted(write_csv(read_draft().live)) == {}


def test_a_forgotten_tick_is_asked_for_once_by_its_label(curator):
    (problem,) = send(curator, owners_sheet()).context["problems"]

    assert "and 91 more. To bring in new cards, tick “Replace the whole draft with this file”." in problem
    assert "--replace" not in problem


def test_a_confirmation_sent_again_says_that_it_is_done_and_a_late_one_keeps_the_tick(curator):
    confirmation = fields_of(send(curator, owners_sheet(), replace="on"))
    import_sheet(owners_sheet(), replace=True)

    assert "already imported" in curator.post(DRAFT + "confirm/", confirmation, follow=True).text

    edit("voin_1", top=9)
    refused = curator.post(DRAFT + "confirm/", confirmation)
    assert "has changed since" in refused.text
    assert re.search(r'name="replace"[^>]* checked', refused.text)
    assert drafted("voin_1").top == 9


@pytest.mark.parametrize(("language", "cells"), [("ru", ("Раса", "Люди")), ("en", ("race", "humans"))])
def test_a_workbook_is_exported_in_the_curators_language(curator, language, cells):
    exported = curator.get(DRAFT + "export/", headers={"Accept-Language": language}).getvalue()

    sheet = openpyxl.load_workbook(BytesIO(exported)).active
    assert (sheet["D1"].value, sheet["D2"].value) == cells
