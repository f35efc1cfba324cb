import re
from collections import Counter
from statistics import mean, pstdev

import pytest

from collection.catalog.card import Race
from collection.catalog.shipped import shipped_cards

CARDS = shipped_cards()
ORDINARY = [card for card in CARDS if card.tier != "divine"]


def test_each_race_has_8_starters_15_booster_cards_and_a_divine_one():
    expected = {
        (race, tier): count
        for race in Race.values
        for tier, count in {"starter": 8, "booster": 15, "divine": 1}.items()
    }

    assert Counter((card.race, card.tier) for card in CARDS) == expected


def test_values_are_in_range_and_no_two_ordinary_cards_share_them():
    assert len({card.values for card in ORDINARY}) == 92
    assert {value for card in ORDINARY for value in card.values} == set(range(1, 10))
    assert {card.values for card in CARDS if card.tier == "divine"} == {(10, 10, 10, 10)}


def test_the_cards_of_the_rule_book_keep_their_values():
    zombie, nun, fairy, druid = (
        next(card for card in CARDS if card.code == code) for code in ("zombie", "nun", "fairy", "druid")
    )

    assert (zombie.left, zombie.top, zombie.right, nun.left, fairy.right, druid.bottom) == (3, 4, 2, 2, 1, 6)
    assert [(card.name_ru, card.race, card.tier) for card in (zombie, nun, fairy, druid)] == [
        ("Зомби", "undead", "starter"),
        ("Монахиня", "humans", "starter"),
        ("Фея", "elves", "starter"),
        ("Друид", "elves", "starter"),
    ]


@pytest.mark.parametrize("field", ["code", "name_ru", "name_en", "lore_ru", "lore_en"])
def test_every_card_has_words_of_its_own_in_both_languages(field):
    words = {getattr(card, field) for card in CARDS}

    assert len(words) == 96
    assert all(bool(re.search("[а-яё]", text)) == field.endswith("_ru") and text for text in words)


def test_booster_cards_are_more_varied_and_somewhat_stronger():
    starters, boosters = ([sum(card.values) for card in CARDS if card.tier == tier] for tier in ("starter", "booster"))

    assert 1.1 < mean(boosters) / mean(starters) < 1.3
    assert pstdev(boosters) > pstdev(starters)


@pytest.mark.parametrize("card", ORDINARY, ids=lambda card: card.code)
def test_a_cards_values_show_its_race(card):
    strongest, second, third, weakest = sorted(range(4), key=lambda side: -card.values[side])
    gap = card.values[second] - card.values[third]
    character = {
        "humans": card.values[strongest] - card.values[weakest] <= 3,
        "undead": card.values[strongest] - card.values[second] >= 3,
        "elves": gap >= 2 and (strongest - second) % 2 == 0,
        "mechanics": gap >= 2 and (strongest - second) % 2 == 1,
    }

    assert character[card.race]
