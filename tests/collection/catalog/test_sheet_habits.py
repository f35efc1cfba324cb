"""Spreadsheets as LibreOffice saves them, and as the card lists of other 3×3 games are laid out."""

import pytest

from collection.catalog.card import Card
from tests.support.curating import as_csv
from tests.support.sheets import FILES, SHIPPED, as_xlsx, problems, read

# LibreOffice saved each of these from one workbook. It has a merged title, a header of two rows, races merged
# downwards, a merged value, formulas, a comment, a row of totals, a sheet of notes and a hidden sheet of old cards.
SAVED = FILES / "libreoffice"
SAVED_CARDS = [
    Card("zvonar", "Звонарь", "Bell Boy", "humans", "starter", 3, 4, 5, 2, "Звонит; будит, «кого надо»."),
    Card("melnik", "Мельник", "", "humans", "booster", 6, 6, 1, 8, "Две строки"),
    Card("ezh", "Ёж", "Urchin", "elves", "booster", 7, 2, 8, 1),
    Card("1812", "1812", "", "elves", "divine", 10, 10, 10, 10, 'Год, а не "число"'),
]


@pytest.mark.parametrize(
    "name", ["cards.xlsx", "cards.xls", "cards.ods", "cards.csv", "cards_1251.csv", "cards_utf16.csv"]
)
def test_libreoffices_formats_are_read_alike(name):
    reading = read((SAVED / name).read_bytes(), cards=[], replace=True)

    assert (reading.cards, reading.ignored) == (SAVED_CARDS, ["Сумма"])


@pytest.mark.parametrize("name", ["error.xlsx", "error.ods"])
def test_a_formulas_error_is_named_where_it_stands_and_clears_no_text(name):
    assert problems((SAVED / name).read_bytes()) == ["Row 4, column C (lore_en): The cell holds the error #DIV/0!."]


CARD_LISTS = [
    "name,north,east,south,west\nZombie,1,2,3,4",
    "Name,N,S,E,W\nZombie,1,3,2,4",
    "id,name,lvl,T,B,L,R,elem\n7,Zombie,1,1,3,4,2,-",
    "name,u,r,d,l,level\nZombie,1,2,3,4,1",
    "Name,TopPower,BottomPower,LeftPower,RightPower\nZombie,1,3,4,2",
    "id,rank_top,rank_right,rank_bottom,rank_left\nzombie,1,2,3,4",
    "#,Card,Stars,Top,Left,Right,Bottom\n,Level 1\n7,Zombie,★★,1,4,2,3",
    "Название;С;В;Ю;З\nЗомби;1;2;3;4",
    "Название;В;Н;Л;П\nЗомби;1;3;4;2",
    "Название;Север;Восток;Юг;Запад\nЗомби;1;2;3;4",
    "Card,Values\n,T,R,B,L\nZombie,1,2,3,4",
    "Card,Stats,Top,Right,Bottom,Left\nZombie,4/4/4/4,1,2,3,4",
    'Card,"Ranks (top, left, right, bottom)"\nZombie,"[1, 4, 2, 3]"',
    "Card,T/B/L/R\nZombie,1-3-4-2",
    "name,urdl\nZombie,1234",
]


@pytest.mark.parametrize("text", CARD_LISTS)
def test_the_sides_are_found_however_a_card_list_names_them(text):
    reading = read(text.encode())

    assert [(change.after.code, change.after.values) for change in reading.changes] == [("zombie", (1, 2, 3, 4))]
    assert reading.notes == []


def test_a_file_with_compass_points_updates_its_card():
    assert [change.summary for change in read((FILES / "compass.csv").read_bytes()).changes] == ["left: 3 → 4"]


def test_a_letter_is_a_side_only_beside_the_other_three():
    assert read(b"N,name,top\n7,Zombie,1").ignored == ["N"]


def test_a_heading_of_other_games_yields_to_a_plain_one():
    reading = read(b"name,North,Top,Top rank\nZombie,7,1,42")

    assert (reading.changes[0].summary, reading.ignored) == ("top: 4 → 1", ["North", "Top rank"])


def test_a_sheet_of_names_and_levels_beside_the_cards_is_a_note():
    content = as_xlsx([["Name", "Level"], ["Anna", 3]], [["Name", "North"], ["Zombie", 1]])

    assert [change.summary for change in read(content).changes] == ["top: 4 → 1"]


def test_values_in_one_cell_are_read_clockwise_and_the_preview_says_so():
    reading = read(b"Card,Stats\nZombie,1/2/3/4")

    assert reading.changes[0].after.values == (1, 2, 3, 4)
    assert reading.notes[0].startswith("“Stats” was read clockwise")
    assert problems(b"Card,Stats\nZombie,1/2/3/4\nNun,1/2/3") == [
        "Row 3, column B (Stats): The cell must hold four values, as in 4/2/8/3."
    ]


@pytest.mark.parametrize("race", ["Type", "Element", "Tribe"])
def test_a_is_ten_and_a_race_goes_by_other_names(race):
    sheet = as_csv([["Name", race, "Rarity", "N", "E", "S", "W"], ["Sun", "Elf", "Divine", "A", "a", "А", 10]])

    assert read(sheet, replace=True).cards == [Card("sun", "Sun", "Sun", "elves", "divine", 10, 10, 10, 10)]


def test_numbers_alone_do_not_say_which_card_a_row_is():
    assert problems(b"id,top\n1,5\n2,6") == [
        "Row 1: The file needs a column of codes or of names, to say which card each row is. "
        "These were not understood: id."
    ]


def test_a_catalog_in_english_alone_is_shown_in_english_to_everyone():
    sheet = (FILES / "english_only.csv").read_bytes()

    reading = read(sheet, replace=True)

    assert reading.cards == [Card("marsh_toad", "Marsh Toad", "Marsh Toad", "elves", "starter", 1, 2, 3, 4)]
    assert reading.notes == ["The file has no Russian names, so the English ones are used for both languages."]
    assert read(sheet, reading.cards, replace=True).changes == []
    assert problems(sheet.replace(b"Marsh Toad", b""), replace=True) == ["Row 2, column A (name): The cell is empty."]


def test_an_empty_russian_name_takes_the_english_one_only_in_a_replacement():
    sheet = b"code,name_ru,name_en,race,tier,trbl\nnun,,Abbess,humans,starter,1234"

    assert read(sheet, replace=True).cards[0].name_ru == "Abbess"
    assert problems(sheet) == ["Row 2, column B (name_ru): The cell is empty."]


def test_a_guessed_code_page_is_named():
    (note,) = read(as_csv([["code", "name_ru"], ["nun", SHIPPED[0].name_ru]], ";", "cp1251")).notes

    assert "was read as cp1251" in note
