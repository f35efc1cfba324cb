"""Spreadsheets in the encodings and layouts that people save them in."""

import csv
from dataclasses import replace
from io import BytesIO

import openpyxl
import pytest

from collection.catalog.sheets.writing import WRITERS, write_csv, write_xlsx
from tests.support.curating import as_csv
from tests.support.sheets import CLEAN, HEADER, ROWS, SHIPPED, as_xlsx, problems, read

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


def test_a_name_whose_code_page_bytes_begin_like_utf_8_is_read():
    assert read("code;name_ru\nzombie;Пёс".encode("cp1251")).changes[0].after.name_ru == "Пёс"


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
