import csv
import zipfile
from dataclasses import replace
from io import BytesIO

import openpyxl
import pytest
from django.utils import translation
from hypothesis import example, given
from hypothesis import strategies as st

from collection.catalog.card import Card
from collection.catalog.sheets.writing import WRITERS, write_csv, write_xlsx
from collection.catalog.text import tidy
from tests.support.curating import as_csv, owners_sheet, picture
from tests.support.sheets import FILES, SHIPPED, as_xlsx, problems, read

HEADER = ["code", "name_ru", "race", "tier", "top"]
ROWS = [["nun", "Игуменья, старшая", "humans", "starter", 3], ["zombie", "Упырь", "undead", "starter", 7]]
CLEAN = as_csv([HEADER, *ROWS])


def zipped(name, content):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as writer:
        writer.writestr(name, content)
    return archive.getvalue()


ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp866", "koi8_r", "mac_cyrillic"]
AS_SAVED = {
    "clean": CLEAN,
    **{encoding: as_csv([HEADER, *ROWS], ";", encoding) for encoding in ENCODINGS},
    **{f"separated by {separator!r}": as_csv([HEADER, *ROWS], separator) for separator in ";\t|"},
    "a separator hint": b"sep=;\n" + as_csv([HEADER, *ROWS], ";"),
    "old line ends": CLEAN.replace(b"\r\n", b"\r"),
    "a title": as_csv([["Карты, версия 2, итог"], [], HEADER, *ROWS], ";", "cp1251"),
    "empty rows": as_csv([[], HEADER, [""] * 5, ROWS[0], [" "], ROWS[1], [], []]),
    "totals": as_csv([HEADER, *ROWS, ["Итого:", "", "", "", 10]]),
    "a count": as_csv([HEADER, *ROWS, ["Всего карт: 2"]]),
    "a row of dashes": as_csv([HEADER, ["", "", "", "", "—"], *ROWS]),
    "exponents": as_csv([HEADER, [*ROWS[0][:4], "3E+00"], [*ROWS[1][:4], "0,7E+01"]]),
    "lines in one cell each": as_csv([[line] for line in CLEAN.decode().splitlines()], ";", "cp1251"),
    "lines in one cell each, xlsx": as_xlsx([[line] for line in CLEAN.decode().splitlines()]),
    "a sheet of notes": as_xlsx([["Columns: code, name, race, tier"], ["Ask Anna"]], [HEADER, *ROWS]),
    "longer words": "Код карты;Название карты;Раса карты;Тип карты;Значение сверху (1–9)\n"
    "nun;Игуменья, старшая;Люди;Стартовая колода;3\nzombie;Упырь;Нежить;Starter card;7".encode(),
    "an arrow": as_csv([[*HEADER[:4], "↑"], *ROWS]),
    "codes under “Card”": as_csv([["Card", *HEADER[1:]], *ROWS]),
    "numbers under “Card”": as_csv([["Card", *HEADER], [1, *ROWS[0]], [2, *ROWS[1]]]),
    "a type beside a rarity": as_csv([["Тип", *HEADER[:3], "Редкость", "top"], *(["воин", *row] for row in ROWS)]),
    "pasted from a chat": b"```csv\n" + CLEAN + b"```\n",
    "pasted from a terminal": CLEAN.replace(b"nun", b"\x1b[32mnun\x1b[0m").replace(b"zombie", b"zombie\0"),
    "a Markdown table": "\n".join(
        f"| {' | '.join(map(str, row))} |" for row in [HEADER, ["---"] * 4 + ["---:"], *ROWS]
    ).encode(),
    "headings over groups": as_csv([HEADER, ["Люди"], ROWS[0], ["", "НЕЖИТЬ:"], ROWS[1]], ";"),
    "merged cells": as_xlsx(
        [["Карты"], HEADER, ["Люди"], ROWS[0], [], [*ROWS[1][:3], None, 7]], merged=["A1:E1", "A3:E3", "D4:D6"]
    ),
    "the header again": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "other order, and more": as_csv([["Notes", *HEADER[::-1]], *(["?", *row[::-1]] for row in ROWS[::-1]), ["Done"]]),
    "typed": ' CODE , Name RU,Race,TIER,Top\nNUN , "Игуменья,\xa0 старшая", HUMANS,Starter ,3.0\n'
    'Zombie,Упырь ,Undead,starter,"7,00"'.encode(),
    "the admin's Russian": "Код;Название на русском;Раса;Категория;Сверху\n"
    "nun;Игуменья, старшая;Люди;Стартовая;3\nzombie;Упырь;нежить;СТАРТОВАЯ;7".encode(),
    "the admin's English": as_csv([["Code", "Russian name", "Race", "Tier", "Top"], *ROWS]),
    "xlsx": as_xlsx([["Read me"]], [["Карты"], [], [None, *HEADER], *([None, *row[:4], row[4] + 0.0] for row in ROWS)]),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert [change.summary for change in read(content).changes] == [
        "Russian name: Монахиня → Игуменья, старшая; top: 5 → 3",
        "Russian name: Зомби → Упырь; top: 4 → 7",
    ]


@pytest.mark.parametrize("name", ["Café Owner", "Miller’s Nun", "Nun – “Sister”"])
def test_a_western_file_is_not_taken_for_a_russian_one(name):
    assert read(as_csv([["code", "name"], ["nun", name]], encoding="cp1252")).cards[0].name_en == name


@pytest.mark.parametrize("name", ["Fée", "Miller’s Nun", "Nun – “Sister”"])
def test_one_accent_among_many_english_names_is_read(name):
    rows = [["code", "name"], ["nun", name], *([card.code, card.name_en] for card in SHIPPED[1:])]

    assert [change.after.name_en for change in read(as_csv(rows, encoding="cp1252")).changes] == [name]


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8_r", "mac_cyrillic"])
def test_a_short_file_with_russian_headings_is_read_in_any_code_page(encoding):
    for card in SHIPPED[:32]:
        content = as_csv([["Название", "Сверху"], [card.name_ru, card.top]], ";", encoding)

        assert read(content).changes == []


def test_names_with_a_capital_inside_are_not_taken_for_damage():
    cards = [replace(card, name_ru=f"Меха{card.name_ru}") for card in SHIPPED]
    rows = [["Название", "Сверху"], *([card.name_ru, card.top] for card in cards)]

    assert read(as_csv(rows, ";", "cp1251"), cards).changes == []


@pytest.mark.parametrize("style", [str, str.upper, str.lower])
def test_one_name_in_windows_1251_is_enough_to_tell_the_encoding(style):
    for name in map(style, ["Ёж", *(card.name_ru for card in SHIPPED)]):
        assert read(as_csv([["code", "name_ru"], ["nun", name]], ";", "cp1251")).cards[0].name_ru == name


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize("whole", [False, True])
def test_an_export_imports_back_as_no_change(write, whole):
    assert read(write(SHIPPED), replace=whole) == (SHIPPED, [], [], [], [], True)


def test_a_russian_curators_workbook_is_in_russian_and_imports_back_in_either_language():
    with translation.override("ru"):
        content = write_xlsx(SHIPPED)

    header, nun, *_others = openpyxl.load_workbook(BytesIO(content)).active.values
    assert header[:6] == ("Код", "Название на русском", "Название на английском", "Раса", "Категория", "Сверху")
    assert nun[:6] == ("nun", "Монахиня", "Nun", "Люди", "Стартовая", 5)
    assert read(content, replace=True) == (SHIPPED, [], [], [], [], True)


def test_an_exported_csv_has_the_promised_layout():
    assert write_csv(SHIPPED).startswith(
        "\ufeffcode,name_ru,name_en,race,tier,top,right,bottom,left,lore_ru,lore_en\r\n"
        "nun,Монахиня,Nun,humans,starter,5,4,5,2,".encode()
    )


@pytest.mark.parametrize("name", ["=1+1", "+7", "-x", "@SUM(A1)", "'=quoted", "007", "1-2", "TRUE", "#N/A", "Err:502"])
def test_an_export_keeps_text_as_text(name):
    cards = [replace(SHIPPED[0], name_ru=name)]

    assert f"nun,'{name},".encode() in write_csv(cards)
    assert openpyxl.load_workbook(BytesIO(write_xlsx(cards))).active["B2"].data_type == "s"
    assert read(write_csv(cards), cards).changes == read(write_xlsx(cards), cards).changes == []


@given(st.text(st.sampled_from("'\"=,;\t\n 1?_я") | st.characters(codec="utf-8"), max_size=15).map(tidy).filter(bool))
@example("a_x0041_b")
def test_any_name_survives_either_export(name):
    cards = [replace(SHIPPED[0], name_ru=name, lore_en=name)]

    assert read(write_csv(cards), cards).cards == read(write_xlsx(cards), cards).cards == cards


def test_an_owners_sheet_needs_neither_codes_nor_english():
    reading = read(owners_sheet(), replace=True)

    assert reading.cards[0] == Card("voin_1", "Воин 1", "", "humans", "starter", 5, 4, 5, 2)
    assert (len(reading.cards), reading.faults) == (96, [])


def test_a_name_whose_code_page_bytes_begin_like_utf_8_is_read():
    assert read("code;name_ru\nzombie;Пёс".encode("cp1251")).changes[0].after.name_ru == "Пёс"


def test_rows_without_codes_find_their_cards_by_name_and_namesakes_get_codes_of_their_own():
    names = ["ЗОМБИ", "Щит", "Щит", "Нун"]
    sheet = as_csv(
        [["name", *HEADER[2:], "right", "bottom", "left"], *([name, "elves", "starter", 1, 2, 3, 4] for name in names)]
    )

    assert [card.code for card in read(sheet, replace=True).cards] == ["zombie", "shchit", "shchit_2", "nun_2"]
    assert read("Название;Низ\nдруид;9".encode()).changes[0].after.code == "druid"


STACKED = [["Имя карты", "Значения"], [None, "Верх", "Право", "Низ", "Лево"], ["Зомби", 1, 2, 3, 4]]


@pytest.mark.parametrize("content", [as_csv(STACKED, ";"), as_xlsx(STACKED, merged=["A1:A2", "B1:E1"])], ids=WRITERS)
def test_a_header_may_take_two_rows(content):
    assert [change.after.values for change in read(content).changes] == [(1, 2, 3, 4)]


def test_a_merged_value_fills_its_block_and_no_more():
    rows = [["code", "top", "right", "bottom"], ["nun", 7, None, 1], ["zombie", None, None, 2], ["druid", 1, None, 3]]

    changes = read(as_xlsx(rows[:3], merged=["B2:C3"])).changes

    assert [change.after.values[:3] for change in changes] == [(7, 7, 1), (7, 7, 2)]
    assert problems(as_xlsx(rows, merged=["B2:C3"])) == ["Row 4, column C (right): The cell is empty."]


def test_a_formatted_cell_in_the_far_corner_costs_nothing():
    book, content = openpyxl.load_workbook(BytesIO(write_xlsx(SHIPPED[:1]))), BytesIO()
    book.active["XFD1048576"].number_format = "0.00"
    book.save(content)

    assert read(content.getvalue()).changes == []


def test_a_column_that_is_not_understood_is_named():
    assert read(b"code,top,botom\nnun,5,9").ignored == ["botom"]


def test_a_long_heading_is_cut_short_in_what_is_reported():
    heading = "top" + "-" * 10_000

    assert problems(f"code,{heading}\nnun,".encode()) == [f"Row 2, column B ({heading[:100]}): The cell is empty."]


def test_a_vague_heading_yields_to_a_precise_one():
    header, *rows = csv.reader(write_csv(SHIPPED).decode("utf-8-sig").splitlines())
    own = ["Type", "Name", "Описание"]

    assert read(as_csv([own + header, *(["divine", "x", "ы", *row] for row in rows)])) == (
        SHIPPED,
        [],
        [],
        own,
        [],
        True,
    )


def test_a_type_that_names_no_tier_is_the_authors_own_unless_a_tier_is_needed():
    sheet = "Название;Раса;Тип;Верх;Право;Низ;Лево\nЗомби;Нежить;воин;1;2;3;4".encode()

    assert read(sheet).ignored == ["Тип"]
    assert problems(sheet, replace=True) == [
        "Row 2, column C (Тип): “воин” is none of these: Starter, Booster, Divine."
    ]


def test_lines_in_one_cell_each_keep_their_semicolons_and_their_row_numbers():
    def resaved(*lines):
        return as_csv([[*line.split(";"), ""][:2] for line in ["code,top,lore_en", *lines]], ";")

    changes = read(resaved("nun,1,Prays; sings", "zombie,2,Walks")).changes

    assert [change.after.lore_en for change in changes] == ["Prays; sings", "Walks"]
    assert problems(resaved("", "nun,x,"))[0].startswith("Row 3, column B (top)")


def test_a_row_without_a_code_leaves_a_code_to_the_row_that_gives_it():
    rows = [["", "Зомби", "undead", "starter", 1, 2, 3, 4], ["zombie", "Упырь", "undead", "starter", 4, 3, 2, 1]]

    cards = read(as_csv([[*HEADER, "right", "bottom", "left"], *rows]), replace=True).cards

    assert [card.code for card in cards] == ["zombi", "zombie"]


def test_every_problem_is_listed_by_row_and_column():
    rows = [
        ["nun", "", "orcs", "starter", "3.5"],
        [],
        ["zombie", "?????", "undead", "starter", 10],
        ["zombie", "#REF!", "undead", "starter", 4, "stray"],
        ["dragon", "Д" * 61, "elves", "divine", 0],
    ]

    assert problems(as_csv([["Title"], HEADER, *rows]))[:-3] == [
        "Row 3, column B (name_ru): The cell is empty.",
        "Row 3, column C (race): “orcs” is none of these: Humans, Undead, Elves, Mechanics.",
        "Row 3, column E (top): “3.5” is not a whole number from 1 to 10.",
        "Row 5, column B (name_ru): The letters were lost in saving. Save as XLSX, or as CSV in UTF-8.",
        "Row 5, column E (top): An ordinary card has values from 1 to 9, not 10.",
        "Row 6: There are more cells than the header has. Put text that holds a separator in quotation marks.",
        "Row 6, column A (code): Row 5 is the same card.",
        "Row 6, column B (name_ru): The cell holds the error #REF!.",
    ]
    assert [problem.partition(":")[0] for problem in problems(as_csv([HEADER, rows[-1]]))] == [
        "Row 2, column A (code)",
        "Row 2, column B (name_ru)",
        "Row 2, column E (top)",
    ]


def test_after_a_sale_a_file_is_told_where_it_changes_what_is_fixed():
    race, code = problems(b"code,race\nnun,elves\ndragon,elves", frozen=True)
    (missing,) = problems(write_csv(SHIPPED[1:]), frozen=True, replace=True)

    assert race.startswith("Row 2, column B (race): A booster has been sold")
    assert code.startswith("Row 3, column A (code): The draft has no card “dragon”. A booster has been sold")
    assert missing.endswith("the file must keep them: nun.")


def test_a_problem_of_many_rows_is_listed_once():
    rows = [[card.code, "orcs"] for card in SHIPPED]
    rows[40][1] = SHIPPED[40].race

    assert problems(as_csv([["code", "race"], *rows])) == [
        "Rows 2–41, 43–97, column B (race): “orcs” is none of these: Humans, Undead, Elves, Mechanics."
    ]


@pytest.mark.parametrize("whole", [False, True])
def test_a_card_renamed_after_a_sale_is_asked_for_its_code(whole):
    assert problems((FILES / "renamed_without_code.csv").read_bytes(), frozen=True, replace=whole) == [
        "Row 2, column A (Название): The draft has no card “Зомби-страж”. A booster has been sold, so no card can be "
        "added. To rename a card, give its code in a “code” column. An export has every card’s code."
    ]


@pytest.mark.parametrize("whole", [False, True])
def test_another_catalog_after_a_sale_is_told_once_what_happened_and_the_ways_out(whole):
    (problem,) = problems(owners_sheet(), frozen=True, replace=whole)

    assert "“Воин 5” (row 6) and 91 more. A booster has been sold" in problem
    assert "start again with an empty data folder" in problem
    assert len(problem) < 700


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


UNREADABLE = {
    "limit of 5 MB": lambda: CLEAN + b"\n" * 5 * 2**20,
    "limit of 50 MB unpacked": lambda: zipped("xl/sharedStrings.xml", b" " * (50 * 2**20 + 1)),
    "limit of 5,000 rows": lambda: b"code,top\n" + b"nun,1\n" * 5001,
    "over the limit of 5,000": lambda: as_xlsx([["code", "top"], *[["nun"]] * 5001]),
    "limit of 200 columns": lambda: b"code,top" + b",x" * 199 + b"\nnun,1",
    "limit of 50 sheets": lambda: as_xlsx([HEADER, *ROWS], *[[]] * 49),
    "limit of 100,000 cell formats": (FILES / "many_styles.xlsx").read_bytes,
    "A cell is over the limit of 32,767": (FILES / "one_long_string.xlsx").read_bytes,
    "It may be damaged": (FILES / "last_row_only.xlsx").read_bytes,
    "No header": lambda: b"",
    "no cards": lambda: as_csv([HEADER]),
    "have a password": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "not a spreadsheet": lambda: as_xlsx([HEADER, *ROWS])[:-100],
    "that can be read": lambda: picture().read(),
    "Save it again as XLSX": lambda: zipped("content.xml", "<office/>"),
    "damaged near row 3": lambda: CLEAN.replace("У".encode(), b"\xd0"),
    "Row 2: a quotation mark": lambda: b'code,name_en\nnun,"Abbess\nzombie,Ghoul\n',
    "Several sheets": lambda: as_xlsx([HEADER, ROWS[0]], [HEADER, ROWS[1]]),
    "means the same": lambda: "code,top,Верх\nnun,1,2".encode(),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_by_its_cause(cause):
    (problem,) = problems(UNREADABLE[cause]())

    assert cause in problem


def test_a_replacement_names_the_columns_that_it_lacks():
    assert problems(CLEAN, replace=True)[0].endswith("these columns: right, bottom, left.")
    assert problems("Название;Раса;Тип;А;Б;Г;Д\nЗомби".encode(), replace=True)[0].endswith(
        "top, right, bottom, left. These were not understood: А, Б, Г, Д."
    )
