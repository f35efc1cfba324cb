"""Which card each row is, and what it keeps of that card."""

from dataclasses import replace

import pytest

from collection.catalog.card import Card
from collection.catalog.sheets.writing import write_csv
from tests.support.curating import as_csv, owners_sheet
from tests.support.sheets import HEADER, SHIPPED, read


def test_an_owners_sheet_needs_neither_codes_nor_english():
    reading = read(owners_sheet(), replace=True)

    assert reading.cards[0] == Card("voin_1", "Воин 1", "", "humans", "starter", 5, 4, 5, 2)
    assert (len(reading.cards), reading.faults) == (96, [])


def test_rows_without_codes_find_their_cards_by_name_and_namesakes_get_codes_of_their_own():
    names = ["ЗОМБИ", "Щит", "Щит", "Нун"]
    sheet = as_csv(
        [["name", *HEADER[2:], "right", "bottom", "left"], *([name, "elves", "starter", 1, 2, 3, 4] for name in names)]
    )

    assert [card.code for card in read(sheet, replace=True).cards] == ["zombie", "shchit", "shchit_2", "nun_2"]
    assert read("Название;Низ\nдруид;9".encode()).changes[0].after.code == "druid"


def test_a_row_without_a_code_leaves_a_code_to_the_row_that_gives_it():
    rows = [["", "Зомби", "undead", "starter", 1, 2, 3, 4], ["zombie", "Упырь", "undead", "starter", 4, 3, 2, 1]]

    cards = read(as_csv([[*HEADER, "right", "bottom", "left"], *rows]), replace=True).cards

    assert [card.code for card in cards] == ["zombi", "zombie"]


def test_cards_written_over_an_export_replace_the_catalog_after_a_sale():
    own = [replace(card, name_ru=f"Воин {card.code}", name_en="", lore_ru="", lore_en="") for card in SHIPPED]

    reading = read(write_csv(own), frozen=True, replace=True)

    assert (reading.cards, reading.faults) == (own, [])


@pytest.mark.parametrize("name", ["Зомби", "Zombie"])
def test_a_replacement_inherits_no_text_from_a_shipped_namesake(name):
    sheet = f"name,race,tier,top,right,bottom,left\n{name},undead,starter,4,2,8,3".encode()

    (change,) = read(sheet, replace=True).tally.changed

    assert change.after == Card("zombie", name, name if name.isascii() else "", "undead", "starter", 4, 2, 8, 3)


def test_an_update_says_that_a_renamed_card_keeps_its_other_text():
    assert read("code,name_ru,lore_ru\nzombie,Упырь,Не спит".encode()).notes == [
        "The renamed cards keep their old text where the file has no column: English name, English lore."
    ]


def test_a_replacement_says_when_it_reorders_the_cards_that_stay():
    assert read(write_csv(SHIPPED[1:]), replace=True).notes == []
    assert read(write_csv(SHIPPED[:0:-1]), replace=True).notes == [
        "The cards that stay change their order to the file’s."
    ]


def test_faults_name_cards_as_the_file_does():
    twins = "Воин 2;Люди;Стартовая;5;3;4;6", "Воин 2;Люди;Стартовая;5;4;5;2"
    sheet = owners_sheet().decode("cp1251").replace(*twins).encode()

    assert read(sheet, replace=True).to_mend == ["Воин 1, Воин 2: These cards have the same four values: 5, 4, 5, 2."]
