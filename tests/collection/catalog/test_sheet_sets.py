"""A spreadsheet read against an expansion's draft."""

from io import BytesIO

import pytest

from collection.catalog.draft import Draft
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.sheets.reading import read_sheet
from collection.catalog.sheets.writing import WRITERS
from tests.support.sets import expansion_cards
from tests.support.sheets import SHIPPED

WINTER = expansion_cards("winter")
HEADER = "name,race,top,right,bottom,left\n"


def read(text, cards=WINTER, frozen=False, **options):
    draft = Draft(cards, cards if frozen else [], 1, frozen, "winter", SHIPPED, {card.code: "base" for card in SHIPPED})
    return read_sheet(BytesIO(text.encode() if isinstance(text, str) else text), draft, **options)


def problems(text, **options):
    with pytest.raises(CatalogRefusal) as refusal:
        read(text, **options)
    return refusal.value.reasons


@pytest.mark.parametrize("write", WRITERS.values())
def test_an_export_fills_an_empty_set_and_then_changes_nothing(write):
    assert read(write(WINTER), cards=[]).cards == WINTER
    assert read(write(WINTER)).changes == []


def test_a_file_without_codes_or_tiers_adds_booster_cards_with_codes_that_no_set_has():
    reading = read(HEADER + "Zombie,undead,1,1,1,2\nCard winter 0,humans,1,1,1,3")

    assert [(card.code, card.tier, card.set) for _before, card in reading.tally.added] == [
        ("zombie_2", "booster", "winter")
    ]
    assert [change.card.code for change in reading.tally.changed] == ["winter_0"]


def test_a_code_of_another_set_is_refused_by_its_row_together_with_the_bad_cells():
    assert problems("code," + HEADER + "zombie,Snow,undead,1,1,1,2\nsleet,Sleet,elves,10,1,1,2") == [
        "Row 2, column A (code): A card of the set “base” has this code.",
        "Row 3, column D (top): An ordinary card has values from 1 to 9, not 10.",
    ]


@pytest.mark.parametrize("cards", [[], WINTER])
def test_a_new_card_needs_every_column(cards):
    (problem,) = problems("code,top,right\nsleet,1,2", cards=cards)

    assert "To add cards, the file also needs these columns: name, race, bottom, left." in problem


def test_a_sold_set_takes_no_new_cards():
    rows = "".join(f"Snow {number},elves,1,1,1,{number}\n" for number in range(1, 8))

    assert "put new cards into a new set" in problems(HEADER + rows, frozen=True)[0]
