import re
from dataclasses import asdict
from io import BytesIO

import pytest
from django import test
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from collection.accounts.models import Player
from collection.catalog.actions import publish_draft
from collection.catalog.draft import draft_cards, read_draft
from collection.catalog.models import Release
from collection.catalog.sheets.reading import read_sheet
from collection.catalog.shipped import shipped_cards
from tests.support.backoffice import say_yes
from tests.support.curating import DRAFT, drafted, edit, fields_of, import_sheet, owners_sheet, picture, staff
from tests.support.database import everything_stored, statements
from tests.support.factories import BoosterFactory

NUN = DRAFT + "nun/change/"
PAGES = [
    DRAFT,
    DRAFT + "?race__exact=elves&q=a",
    DRAFT + "add/",
    DRAFT + "review/",
    DRAFT + "import/",
    DRAFT + "upload/",
    NUN,
    "/admin/catalog/release/",
    "/admin/catalog/release/2/change/",
    "/admin/catalog/draftchange/",
]


def listed(response):
    return [tile["card"].code for tile in response.context["tiles"]]


def sheet(content):
    return SimpleUploadedFile("cards.csv", content)


@pytest.mark.parametrize("typed", ["друид", "ДРУИД", " Друид ", "dRuId"])
def test_search_ignores_case_in_either_alphabet(curator, typed):
    assert "druid" in listed(curator.get(DRAFT, {"q": typed}))[:3]


def test_search_follows_a_new_name_and_filters_narrow_the_list(curator):
    edit("nun", name_ru="Ёжик")

    assert listed(curator.get(DRAFT, {"q": "ежик"})) == ["nun"]
    assert listed(curator.get(DRAFT, {"race__exact": "elves", "tier__exact": "divine"})) == ["first_spring"]


def test_values_are_edited_in_the_list_and_the_history_says_by_whom(curator, colleague):
    mine, theirs = fields_of(curator.get(DRAFT)), fields_of(colleague.get(DRAFT))

    colleague.post(DRAFT, theirs | {"zombie.-left": 9})
    curator.post(DRAFT, mine | {"nun.-top": 8})

    assert (drafted("nun").top, drafted("zombie").left) == (8, 9)
    history = curator.get(DRAFT + "zombie/history/", follow=True).context["cl"]
    assert [(change.author, change.before["left"], change.after["left"]) for change in history.result_list] == [
        ("Борис", 3, 9)
    ]


@pytest.mark.parametrize(("page", "prefix"), [(DRAFT, "nun.-"), (NUN, "")])
def test_the_second_curator_is_told_and_neither_loses_anything(curator, colleague, page, prefix):
    mine = fields_of(curator.get(page))
    colleague.post(NUN, fields_of(colleague.get(NUN)) | {"left": 7, "name_en": "Abbess"})

    told = curator.post(page, mine | {f"{prefix}top": 8})
    assert "(Борис): English name: Nun → Abbess; left: 2 → 7" in told.text
    assert drafted("nun").values == (5, 4, 5, 7)

    curator.post(page, fields_of(told))
    assert (drafted("nun").values, drafted("nun").name_en) == ((8, 4, 5, 7), "Abbess")


@pytest.mark.parametrize("value", ["10", "0", "", "x"])
def test_a_bad_value_saves_nothing_and_keeps_what_was_typed(curator, value):
    told = curator.post(DRAFT, fields_of(curator.get(DRAFT)) | {"nun.-top": value, "zombie.-top": 9})

    assert "Correct the values of: nun." in told.text
    assert (fields_of(told)["zombie.-top"], read_draft().changes) == ("9", [])


def test_before_a_sale_cards_are_recoded_removed_and_added(curator):
    typed = fields_of(curator.get(NUN))
    assert "Another card has the code" in curator.post(NUN, typed | {"code": "Zombie"}).text

    curator.post(NUN, typed | {"code": "Old Nun"})
    curator.post(DRAFT + "zombie/delete/", {"post": "yes"})
    curator.post(DRAFT + "add/", typed | {"code": "novice", "seen": ""})

    codes = [card.code for card in draft_cards()]
    assert (codes[0], codes[-1], len(codes), {"nun", "zombie"} & set(codes)) == ("old_nun", "novice", 96, set())


def test_editing_goes_on_under_a_cards_new_code(curator):
    sent = fields_of(curator.get(NUN)) | {"code": "old_nun", "_continue": "1"}

    assert curator.post(NUN, sent, follow=True).context["original"].code == "old_nun"


def test_after_a_sale_they_are_not(curator, ivan):
    BoosterFactory(player=ivan.player)
    typed = fields_of(curator.get(NUN))

    for page, sent in [
        (NUN, typed | {"race": "elves"}),
        (NUN, typed | {"code": "abbess"}),
        (DRAFT + "add/", typed | {"code": "novice", "seen": ""}),
        (DRAFT + "nun/delete/", {"post": "yes"}),
    ]:
        assert "picture and values instead" in curator.post(page, sent, follow=True).text
    assert draft_cards() == shipped_cards()


def test_the_review_links_each_fault_to_its_cards(curator):
    edit("nun", **{side: getattr(drafted("goose_girl"), side) for side in ("top", "right", "bottom", "left")})
    edit("fairy", tier="booster")

    faults = re.search(r'id="faults".*?</section>', curator.get(DRAFT + "review/").text, re.DOTALL)[0]

    links = re.findall(r'href="(.*?)"', faults)
    assert [curator.get(link).context["original"].code for link in links[:2]] == ["nun", "goose_girl"]
    assert [len(listed(curator.get(link))) for link in links[2:]] == [31, 61]


def test_publish_takes_only_what_was_reviewed_and_keeps_the_note_meanwhile(curator):
    edit("nun", top=9)
    reviewed = fields_of(curator.get(DRAFT + "review/")) | {"note": "A stronger nun"}
    edit("zombie", top=9)

    told = curator.post(DRAFT + "publish/", reviewed, follow=True)
    assert "has changed since" in told.text
    assert "Release 2 is live" in curator.post(DRAFT + "publish/", fields_of(told), follow=True).text
    assert Release.objects.values_list("note", "author").get(version=2) == ("A stronger nun", "Анна")


def test_discarding_brings_back_the_live_cards_in_their_order(curator):
    import_sheet(owners_sheet(), replace=True)

    say_yes(curator.post(DRAFT + "discard/", fields_of(curator.get(DRAFT + "review/"))))

    assert draft_cards() == shipped_cards()


def test_an_import_is_previewed_and_then_made_once(curator):
    preview = curator.post(DRAFT + "import/", {"sheet": sheet(owners_sheet()), "replace": "on"})
    assert "Воин 96" in preview.text
    assert read_draft().changes == []

    curator.post(DRAFT + "confirm/", fields_of(preview))
    edit("voin_1", top=9)

    assert "has changed since" in curator.post(DRAFT + "confirm/", fields_of(preview), follow=True).text
    assert drafted("voin_1").top == 9


def test_a_preview_says_whose_unpublished_work_an_older_export_would_undo(curator):
    edit("nun", top=9)
    edit("zombie", left=9)

    preview = curator.post(DRAFT + "import/", {"sheet": sheet(b"code,top\nnun,5\nzombie,1\nfairy,1")})

    (warning,) = re.findall(r"<li>(.*?)</li>", re.search(r'id="undone".*?</section>', preview.text, re.DOTALL)[0], re.S)
    assert strip_tags(warning).startswith("Nun — top: 9 → 5 · Анна, ")


def test_a_card_that_is_discarded_stays_readable_in_the_history(curator):
    import_sheet(owners_sheet(), replace=True)
    say_yes(curator.post(DRAFT + "discard/", fields_of(curator.get(DRAFT + "review/"))))

    history = curator.get("/admin/catalog/draftchange/", {"code": "voin_1"}).text

    assert "card removed: Воин 1, Humans, Starter, 5/4/5/2" in history


def test_a_bad_file_is_explained_in_the_curators_language(curator):
    told = curator.post(DRAFT + "import/", {"sheet": sheet(b"code,top\nnun,x")}, headers={"Accept-Language": "ru"})

    assert "Строка 2, столбец B (top): «x» — не целое число" in told.text


@pytest.mark.parametrize(("query", "changes"), [("format=csv", 0), ("format=xlsx", 0), ("format=xlsx&live", 1)])
def test_the_draft_and_the_live_release_are_exported(curator, query, changes):
    edit("nun", top=9)

    exported = curator.get(f"{DRAFT}export/?{query}").getvalue()

    assert len(read_sheet(BytesIO(exported), read_draft()).changes) == changes


def test_the_catalog_has_exactly_a_curators_permissions(game):
    assert set(Permission.objects.filter(content_type__app_label="catalog").values_list("codename", flat=True)) == {
        *(f"{verb}_cardset" for verb in ("view", "add", "change", "delete")),
        *(f"{verb}_draftcard" for verb in ("view", "add", "change", "delete")),
        *("view_draftchange", "view_release", "publish_release"),
    }


def test_staff_who_may_only_view_can_look_at_everything_and_change_nothing(curator):
    edit("nun", top=9)
    publish_draft()
    edit("nun", top=8)
    viewer, outsider = staff("viewer", "view_"), staff("outsider", "nothing")
    sent = fields_of(curator.get(DRAFT + "review/")) | {"sheet": sheet(b"code,top\nnun,1"), "pictures": picture()}
    before = everything_stored()

    for page in ("import/", "confirm/", "upload/", "publish/", "rollback/", "discard/", "", "nun/change/", "add/"):
        assert viewer.post(DRAFT + page, sent).status_code == 403, page
    for page in ("", "review/", "export/", "nun/change/"):
        statuses = [browser.get(DRAFT + page).status_code for browser in (viewer, outsider, test.Client())]
        assert statuses == [200, 403, 302], page
    assert everything_stored() == before


def test_staff_who_may_add_cards_change_none_through_the_page_for_adding(game):
    adder = staff("adder", "view_")
    Player.objects.get(username="adder").user_permissions.add(Permission.objects.get(codename="add_draftcard"))
    seen = fields_of(adder.get(NUN))["seen"]

    told = adder.post(DRAFT + "add/", asdict(drafted("nun")) | {"top": 9, "seen": seen})

    assert draft_cards() == shipped_cards()
    assert "Another card has the code" in told.text


@pytest.mark.parametrize("page", ["release/1/change/", "release/1/delete/", "release/add/", "draftchange/add/"])
def test_not_even_a_superuser_edits_the_record(game, admin_client, page):
    assert admin_client.post(f"/admin/catalog/{page}", {"note": "x", "post": "yes"}).status_code == 403


def test_pages_cost_the_same_however_much_has_changed(curator):
    def costs():
        counts = {}
        for page in PAGES:
            curator.get(page)
            with statements() as run:
                assert curator.get(page).status_code == 200
            counts[page] = len(run)
        return counts

    edit("nun", top=9)
    publish_draft()
    edit("nun", top=8)
    few = costs()
    for card in shipped_cards()[:3]:
        edit(card.code, name_en="Another")
        publish_draft()
    import_sheet("\n".join(["code,top", *(f"{card.code},1" for card in shipped_cards()[:20])]).encode())

    assert costs() == few
    assert max(few.values()) <= 16


def test_pages_hold_no_inline_code_and_a_name_stays_text(curator):
    edit("nun", name_en="<i>Abbess</i>")
    publish_draft("<i>note</i>")
    edit("nun", name_en="<i>Prioress</i>")

    for page in PAGES:
        assert not re.findall(r"<i>|<style|<script(?![^>]* src=)| style=| on[a-z]+=", curator.get(page).text), page


def test_djangos_own_words_about_a_card_are_good_russian(curator):
    curator.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"
    page = DRAFT + "nun/change/"

    assert "Сохранено: карта черновика" in curator.post(page, fields_of(curator.get(page)), follow=True).text
    assert "Убрать карту из черновика?" in curator.get(DRAFT + "nun/delete/").text
    assert "Удалено: карта черновика" in curator.post(DRAFT + "nun/delete/", {"post": "yes"}, follow=True).text
    assert "Не найдено: карта черновика" in curator.get(page, follow=True).text
    assert "Добавить карта" not in curator.get(DRAFT + "add/").text
    assert "<h1>Выпуск 1</h1>" in curator.get("/admin/catalog/release/1/change/").text


def test_after_a_sale_the_pages_say_what_is_fixed_before_anything_is_typed(curator, ivan):
    assert 'value="Remove the card"' in curator.get(DRAFT + "nun/delete/").text
    BoosterFactory(player=ivan.player, opened=True)

    removal = curator.get(DRAFT + "nun/delete/").text

    assert "its code must stay" in removal
    assert 'value="Remove the card"' not in removal
    assert "codes, races and tiers are fixed" in curator.get(DRAFT + "add/").text
