"""What an export holds, and that it imports back."""

from dataclasses import replace
from io import BytesIO

import openpyxl
import pytest
from django.utils import translation
from hypothesis import example, given
from hypothesis import strategies as st

from collection.catalog.sheets.writing import WRITERS, write_csv, write_xlsx
from collection.catalog.text import tidy
from tests.support.sheets import SHIPPED, read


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
