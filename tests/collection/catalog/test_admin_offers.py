"""The curator's pages ask before what cannot be undone, and offer nothing that can only be refused."""

from collection.catalog.actions import publish_draft
from collection.catalog.draft import read_draft
from tests.support.backoffice import question_on, say_yes
from tests.support.curating import DRAFT, drafted, edit, fields_of, import_sheet, owners_sheet, picture
from tests.support.factories import BoosterFactory

NUN = DRAFT + "nun/change/"


def press(curator, button):
    return curator.post(f"{DRAFT}{button}/", fields_of(curator.get(DRAFT + "review/")))


def test_discarding_asks_first_and_takes_no_more_than_it_said(curator):
    edit("nun", top=9)
    edit("zombie", top=9)

    asked = press(curator, "discard")
    assert question_on(asked) == [
        "Discard the draft?",
        "These unpublished changes will be lost. Cards added: 0, changed: 2, removed: 0.",
        "Cards affected: Nun, Zombie.",
        "Last changed by: Анна. This cannot be undone.",
    ]
    edit("fairy", top=9)
    assert "has changed since" in say_yes(asked).text
    assert len(read_draft().changes) == 3

    say_yes(press(curator, "discard"))
    assert read_draft().changes == []


def test_a_question_names_ten_cards_and_counts_the_rest(curator):
    for card in read_draft().cards[:12]:
        edit(card.code, name_en="Twin")

    assert f"Cards affected: {', '.join(['Twin'] * 10)} and 2 more." in question_on(press(curator, "discard"))


def test_rolling_back_asks_first_and_is_done_once(curator):
    edit("nun", top=9)
    publish_draft()

    asked = press(curator, "rollback")
    assert question_on(asked) == [
        "Roll back to release 1?",
        "Every player gets these changes at once. Cards added: 0, changed: 1, removed: 0.",
        "Cards affected: Nun.",
        "The draft goes back too.",
    ]
    assert read_draft().live_version == 2

    say_yes(asked)
    assert "has changed since" in say_yes(asked).text
    assert (read_draft().live_version, drafted("nun").top) == (3, 5)


def test_a_question_about_a_replacement_does_not_count_its_cards_twice(curator):
    import_sheet(owners_sheet(), replace=True)
    discarding = press(curator, "discard")
    publish_draft()

    for asked in (discarding, press(curator, "rollback")):
        assert question_on(asked)[1].endswith("Cards added: 96, changed: 0, removed: 96.")


def test_a_refused_page_says_that_its_picture_was_not_saved(curator):
    refused = curator.post(NUN, fields_of(curator.get(NUN)) | {"name_ru": "", "picture": picture()})

    assert "The files that you chose were not saved. Choose them again." in refused.text


def test_after_a_sale_no_page_offers_to_add_or_remove_a_card(curator, ivan):
    def offers():
        pages = [curator.get(page).text for page in ("/admin/", "/admin/catalog/", DRAFT, NUN)]
        return [DRAFT + "add/" in page for page in pages] + ["_addanother" in pages[-1], "nun/delete/" in pages[-1]]

    assert offers() == [True] * 6
    BoosterFactory(player=ivan.player)
    assert offers() == [False] * 6


def test_a_card_that_was_removed_before_the_sale_can_be_added_again(curator, ivan):
    nun = fields_of(curator.get(NUN)) | {"seen": ""}
    curator.post(DRAFT + "nun/delete/", {"post": "yes"})
    BoosterFactory(player=ivan.player)

    assert "Add a card" in curator.get(DRAFT).text
    curator.post(DRAFT + "add/", nun)
    assert read_draft().changes == []
    assert "Add a card" not in curator.get(DRAFT).text
