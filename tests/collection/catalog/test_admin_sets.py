"""A curator makes a set, fills it and releases it in the admin."""

from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from collection.catalog import sets
from collection.catalog.art import booster_art_url
from collection.catalog.draft import draft_cards, read_draft
from collection.catalog.models import CardSet
from collection.catalog.releases import live_catalog
from collection.catalog.sheets.writing import write_csv
from collection.wallet.actions import set_economy
from collection.wallet.models import Economy
from tests.support.backoffice import question_on, say_yes
from tests.support.curating import DRAFT, drafted, edit, fields_of, picture, staff
from tests.support.database import everything_stored, statements
from tests.support.sets import expansion_cards, prepare_set, release_set

SETS = "/admin/catalog/cardset/"
WINTER, BASE = SETS + "winter/change/", SETS + "base/change/"
NEW = {"code": " Winter ", "name_ru": "Зима", "name_en": "Winter", "price": 60}


def press(curator, button, query="?set=winter"):
    return curator.post(f"{DRAFT}{button}/{query}", fields_of(curator.get(f"{DRAFT}review/{query}")), follow=True)


def save(curator, page, **typed):
    return curator.post(page, fields_of(curator.get(page)) | typed)


def listed(page):
    return [tile["card"].code for tile in page.context["tiles"]]


def history_of(curator, code):
    return " ".join(strip_tags(curator.get(f"{SETS}{code}/history/").text).split())


def test_a_set_is_made_filled_from_a_spreadsheet_and_released_once(curator):
    cards = expansion_cards("winter")
    assert save(curator, SETS + "add/", **NEW).url == DRAFT + "?set=winter"
    preview = curator.post(DRAFT + "import/?set=winter", {"sheet": SimpleUploadedFile("w.csv", write_csv(cards))})
    assert curator.post(DRAFT + "confirm/?set=winter", fields_of(preview)).url == DRAFT + "review/?set=winter"
    edit("nun", top=9)

    asked = press(curator, "publish")

    assert question_on(asked) == [
        "Release the set “Winter”?",
        "Every player sees the set at once. Cards: 10, boosters: 2, price of each: 60.",
        "It goes on sale at once.",
        "A released set cannot be withdrawn or deleted, and its first sale fixes its cards’ codes and races.",
        "The changes to the other sets are published too. Cards added: 0, changed: 1, removed: 0.",
        "Cards affected: Nun.",
    ]
    assert live_catalog().version == 1
    assert "The set “Winter” is released. Release 2 is live." in say_yes(asked).text
    assert "is released already" in say_yes(asked).text
    assert (live_catalog().version, list(live_catalog().sets["winter"].cards.values())) == (2, cards)


def test_a_set_that_changed_after_the_question_is_not_released(curator):
    prepare_set()
    asked = press(curator, "publish")
    edit("winter_0", name_en="Sleet")

    assert "has changed since" in say_yes(asked).text
    assert not CardSet.objects.get(pk="winter").released


def test_cards_are_added_edited_and_removed_by_hand_in_their_own_set(curator):
    sets.add_set("winter", "Зима")
    card = {"code": "snow", "name_ru": "Снег", "race": "elves", "top": 1, "right": 1, "bottom": 1, "left": 2}
    page, home = DRAFT + "add/?set=winter", DRAFT + "?set=winter"

    assert "A card of the set “base” has this code." in save(curator, page, **card | {"code": "nun"}).text
    assert save(curator, page, **card).url == home
    assert save(curator, DRAFT + "snow/change/", left=3).url == home
    save(curator, home, **{"snow.-top": 4})

    assert [(card.set, card.tier, card.values) for card in draft_cards("winter")] == [
        ("winter", "booster", (4, 1, 1, 3))
    ]
    assert curator.post(DRAFT + "snow/delete/", {"post": "yes"}).url == home
    assert (draft_cards("winter"), read_draft().changes) == ([], [])


def test_the_list_shows_one_set_and_a_search_looks_in_them_all(curator):
    assert "By card set" not in curator.get(DRAFT).text
    codes = [card.code for card in prepare_set()]

    assert len(listed(curator.get(DRAFT))) == 96
    assert listed(curator.get(DRAFT, {"set": "winter"})) == codes
    assert listed(curator.get(DRAFT, {"q": "winter_3"})) == ["winter_3"]


def test_publishing_and_discarding_cover_the_released_sets_and_leave_one_in_preparation(curator):
    release_set("spring")
    winter = prepare_set("winter", 7)
    edit("spring_0", name_en="Thaw")
    assert "Release 3 is live" in press(curator, "publish", "").text
    edit("spring_0", name_en="Flood")
    edit("nun", top=9)

    say_yes(press(curator, "discard", ""))

    assert (drafted("spring_0").name_en, drafted("nun").top, draft_cards("winter")) == ("Thaw", 5, winter)
    review = curator.get(DRAFT + "review/?set=winter")
    assert "a multiple of five, and has 7" in review.text
    assert question_on(press(curator, "publish")) is None
    assert list(live_catalog().sets) == ["base", "spring"]


def test_pictures_go_to_the_sets_cards_and_to_its_booster(curator):
    prepare_set()

    curator.post(DRAFT + "upload/?set=winter", {"pictures": picture("winter_0.png")})
    curator.post(DRAFT + "booster/?set=winter", {"picture": picture(colour="blue")})

    assert drafted("winter_0").art
    assert curator.get(booster_art_url(CardSet.objects.get(pk="winter")))["Content-Type"] == "image/webp"
    curator.post(DRAFT + "booster/?set=winter", {"remove": "yes"})
    assert CardSet.objects.get(pk="winter").art == ""


def test_a_price_and_a_start_of_sale_are_in_the_sets_history(curator):
    release_set()

    save(curator, WINTER, price=70, on_sale_from="2200-01-02T03:04")

    winter = CardSet.objects.get(pk="winter")
    assert (winter.price, winter.on_sale_from) == (70, datetime(2200, 1, 2, 3, 4, tzinfo=UTC))
    assert "Booster price: 50 → 70" in history_of(curator, "winter")
    assert "2200" in history_of(curator, "winter")
    assert "on sale from 2 January 2200, 03:04" in curator.get(SETS).text


def test_the_base_sets_price_is_the_economys(curator):
    set_economy(booster_price=120)
    set_economy(welcome_coins=7)

    save(curator, BASE, price=90)

    assert (Economy.current().booster_price, CardSet.objects.get().price) == (90, None)
    history = history_of(curator, "base")
    assert ("100 → 120" in history, "120 → 90" in history, "Welcome coins" in history) == (True, True, False)


def test_a_drastic_price_asks_first_and_a_stale_page_undoes_nothing(curator, colleague):
    release_set()
    stale = fields_of(curator.get(WINTER))
    save(colleague, WINTER, on_sale_from="2200-01-02T03:04")

    asked = curator.post(WINTER, stale | {"price": 5})

    assert question_on(asked)[:2] == ["Change the price this much?", "Booster price: 50 → 5"]
    say_yes(asked)
    assert CardSet.objects.filter(price=5, on_sale_from__year=2200).exists()


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"code": "base"}, "already"),
        ({"code": "all"}, "stands for every set"),
        ({"code": "зима"}, "Latin letters"),
        ({"name_ru": "\u200b"}, "required"),
        ({"on_sale_from": "9999-12-31T23:59"}, "Check the year"),
        ({"on_sale_from": "0026-12-31T23:59"}, "year must be from 1970 to 9998"),
        ({"price": ""}, "required"),
        ({"price": 10**10}, "less than or equal to"),
    ],
)
def test_a_bad_set_is_refused_with_the_reason(curator, typed, reason):
    assert reason in str(save(curator, SETS + "add/", **NEW | typed).context["errors"])
    assert CardSet.objects.count() == 1


def test_only_a_set_in_preparation_can_be_deleted(curator):
    prepare_set("winter")
    release_set("spring")

    assert "Cards that are deleted with it: 10." in curator.get(SETS + "winter/delete/").text
    answers = [curator.post(f"{SETS}{code}/delete/", {"post": "yes"}) for code in ("winter", "spring", "base")]

    assert [answer.status_code for answer in answers] == [302, 403, 403]
    assert (draft_cards("winter"), CardSet.objects.count()) == ([], 2)
    for page in ("", "review/", "import/", "add/", "booster/"):
        assert "There is no set “winter”" in curator.get(f"{DRAFT}{page}?set=winter", follow=True).text


def test_staff_who_may_only_view_change_no_set(game):
    prepare_set()
    viewer = staff("viewer", "view_")
    before = everything_stored()

    for page in (
        SETS + "add/",
        WINTER,
        BASE,
        SETS + "winter/delete/",
        DRAFT + "booster/",
        DRAFT + "publish/?set=winter",
    ):
        assert viewer.post(page, NEW | {"post": "yes", "remove": "yes"}).status_code == 403, page

    assert {viewer.get(page).status_code for page in (SETS, WINTER, BASE)} == {200}
    assert everything_stored() == before


def test_no_page_makes_more_queries_for_more_sets(curator):
    def counts():
        for page in (SETS, WINTER, DRAFT + "?set=winter", DRAFT + "review/"):
            curator.get(page)
            with statements() as made:
                assert curator.get(page).status_code == 200
            yield len(made)

    release_set("winter")
    few = list(counts())
    for code in ("spring", "summer", "autumn"):
        release_set(code)

    assert list(counts()) == few
