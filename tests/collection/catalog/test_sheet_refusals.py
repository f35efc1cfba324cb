"""What a spreadsheet is refused for, and in which words."""

import zipfile
from io import BytesIO

import pytest

from collection.catalog.sheets.writing import write_csv
from tests.support.curating import as_csv, owners_sheet, picture
from tests.support.sheets import CLEAN, FILES, HEADER, ROWS, SHIPPED, as_xlsx, problems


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


def zipped(name, content):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as writer:
        writer.writestr(name, content)
    return archive.getvalue()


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
