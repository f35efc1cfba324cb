"""Releasing and freezing sets, through the actions."""

from dataclasses import replace

import pytest
from django.db import transaction
from rest_framework.exceptions import NotFound

from collection.catalog import releases
from collection.catalog.actions import NothingToRollBack, freeze_set, publish_draft, roll_back
from collection.catalog.changes import Change
from collection.catalog.draft import draft_cards, read_draft
from collection.catalog.editing import edit_cards, import_cards
from collection.catalog.models import CardSet
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.releases import catalog_holding, live_catalog
from collection.catalog.sets import add_set
from tests.support.curating import drafted, edit
from tests.support.sets import expansion_cards, prepare_set, release_set

pytestmark = pytest.mark.usefixtures("game")


def change(card, **fields):
    edit_cards([Change(card, replace(card, **fields))], "Анна")


def fill(code, cards):
    import_cards(cards, read_draft(code).stamp, "", code)


def refusal_of(action, *arguments, **options):
    with pytest.raises(CatalogRefusal) as refusal:
        action(*arguments, **options)
    return refusal.value.reasons


def test_a_release_indexes_each_set_and_leaves_the_base_set_as_it_was():
    before = live_catalog()
    cards = release_set("winter", 15)

    catalog = live_catalog()

    winter = catalog.sets["winter"]
    assert (list(catalog.sets), len(catalog.cards)) == (["base", "winter"], 111)
    assert (list(winter.cards.values()), winter.booster_count) == (cards, 3)
    assert winter.boosters == tuple(sorted(card.code for card in cards))
    assert winter.race_sizes == {"humans": 4, "undead": 4, "elves": 4, "mechanics": 3}
    assert (catalog.starters, catalog.divine, vars(catalog.base)) == (before.starters, before.divine, vars(before.base))


def test_an_illegal_set_is_refused_with_every_reason():
    add_set("winter", "Зима")
    first, second, *rest = expansion_cards("winter", 11, races=["elves", "undead"])
    twin = replace(first, **dict(zip(["top", "right", "bottom", "left"], drafted("zombie").values, strict=True)))
    fill("winter", [twin, replace(second, tier="starter", top=10), *rest])

    reasons = refusal_of(publish_draft, releasing="winter")

    expected = ["from 1 to 9", "(zombie)", "only booster cards", "multiple of five", "“Undead”", "“Elves”"]
    assert [words in reason for words, reason in zip(expected, reasons, strict=True)] == [True] * 6
    assert (live_catalog().version, CardSet.objects.get(pk="winter").released) == (1, False)


@pytest.mark.parametrize("size", [0, 5, 125])
def test_a_set_has_from_10_to_120_cards(size):
    prepare_set("winter", size)

    assert refusal_of(publish_draft, releasing="winter") == [
        f"The set “winter” needs from 10 to 120 cards, a multiple of five, and has {size}."
    ]


def test_a_faulty_set_in_preparation_does_not_block_a_fix():
    cards = prepare_set("winter", 7)
    edit("zombie", **dict(zip(["top", "right", "bottom", "left"], cards[0].values, strict=True)))

    publish_draft()

    assert (list(live_catalog().sets), live_catalog().cards["zombie"].values) == (["base"], cards[0].values)
    assert any("same four values" in fault.message for fault in read_draft("winter").faults)


def test_a_code_belongs_to_one_set():
    first, *rest = prepare_set("winter")
    taken = ["Card winter 0 (zombie): A card of the set “base” has this code."]

    assert refusal_of(change, first, code="zombie") == taken
    assert refusal_of(fill, "winter", [replace(first, code="zombie"), *rest]) == taken
    assert drafted("zombie").set == "base"


def test_a_first_sale_freezes_that_set_alone():
    winter, spring = release_set("winter"), release_set("spring")

    assert freeze_set("winter").sets.keys() == {"base", "winter", "spring"}

    assert "A booster has been sold" in refusal_of(change, winter[0], code="snow")[0]
    change(spring[0], code="thaw")
    edit("zombie", code="ghoul")
    publish_draft()
    assert {"thaw", "ghoul"} <= live_catalog().cards.keys()


@pytest.mark.parametrize("code", ["winter", "unknown"])
def test_only_a_released_set_can_be_sold(code):
    prepare_set("winter")

    with pytest.raises(NotFound):
        freeze_set(code)


def test_the_cached_catalog_is_trusted_only_for_frozen_sets(django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(releases, "RECHECK_SECONDS", 60)
    cards = release_set("winter")
    freeze_set("base")
    live_catalog()
    change(cards[0], code="snow")
    publish_draft()

    with django_assert_num_queries(0):
        assert freeze_set("base").version == live_catalog().version == 2
    assert "snow" in freeze_set("winter").sets["winter"].boosters


def test_a_freeze_that_was_rolled_back_is_not_remembered(monkeypatch):
    monkeypatch.setattr(releases, "RECHECK_SECONDS", 60)
    release_set("winter")
    with transaction.atomic():
        for _gift in range(2):
            freeze_set("winter")
        transaction.set_rollback(True)

    freeze_set("winter")

    assert CardSet.objects.get(pk="winter").frozen


def test_cards_of_a_set_that_was_just_released_are_found(monkeypatch):
    monkeypatch.setattr(releases, "RECHECK_SECONDS", 60)
    prepare_set("winter")
    freeze_set("base")
    live_catalog()
    publish_draft(releasing="winter")

    assert (catalog_holding(["zombie"]).version, catalog_holding(["zombie", "winter_0"]).version) == (1, 2)


def test_a_rollback_neither_withdraws_a_set_nor_touches_one_in_preparation():
    name = drafted("zombie").name_en
    edit("zombie", name_en="Walker")
    winter, spring = release_set("winter"), prepare_set("spring")

    assert not roll_back().draft_kept

    catalog = live_catalog()
    assert catalog.cards["zombie"].name_en == drafted("zombie").name_en == name
    assert list(catalog.sets["winter"].cards.values()) == draft_cards("winter") == winter
    assert draft_cards("spring") == spring


def test_a_release_that_only_added_a_set_leaves_nothing_to_roll_back():
    release_set("winter")

    with pytest.raises(NothingToRollBack):
        roll_back()


def test_a_rollback_leaves_a_code_with_the_set_in_preparation_that_took_it():
    edit("zombie", code="ghoul")
    publish_draft()
    change(prepare_set("winter")[0], code="zombie")

    assert roll_back().draft_kept

    assert (live_catalog().cards["zombie"].set, draft_cards("winter")[0].code) == ("base", "zombie")
    assert drafted("ghoul")
