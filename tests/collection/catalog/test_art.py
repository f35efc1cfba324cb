import re
import struct
from io import BytesIO

import pytest
from django import test
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageOps

from collection.catalog.actions import publish_draft
from collection.catalog.art import art_url
from collection.catalog.draft import read_draft
from collection.catalog.models import Art
from collection.catalog.pictures import read_picture
from collection.catalog.refusals import CatalogRefusal
from tests.support.audit import faults
from tests.support.colour_profiles import INKS, linear_grey, press, wide_gamut
from tests.support.curating import DRAFT, drafted, edit, fields_of, picture


def decoded(upload):
    return Image.open(BytesIO(read_picture(upload).content))


def test_a_shipped_picture_stays_only_with_its_shipped_card(game):
    edit("nun", name_en="Abbess", top=9)
    edit("zombie", race="elves")
    edit("fairy", code="pixie")

    assert [art_url(drafted(code)) for code in ("nun", "zombie", "pixie")] == [
        "/static/catalog/art/nun.svg",
        "/static/catalog/emblems/elves.svg",
        "/static/catalog/emblems/elves.svg",
    ]


def test_pictures_named_by_code_reach_players_re_encoded_and_cached_for_good(curator, stranger):
    files = [picture("NUN.JPG", (2000, 1000)), picture("Goose Girl.webp"), picture("zombie.png"), picture("fairy.png")]

    curator.post(DRAFT + "upload/", {"pictures": files})
    assert {change.card.code for change in read_draft().changes} == {"nun", "goose_girl", "zombie", "fairy"}
    publish_draft()

    served = test.Client().get(stranger.get("/cards").ok["results"][0]["art"])
    image = Image.open(BytesIO(served.content))
    assert (served["Content-Type"], image.format, image.size) == ("image/webp", "WEBP", (720, 360))
    assert served["Cache-Control"] == "public, max-age=31536000, immutable"
    assert test.Client().get(f"/art/{'0' * 64}.webp").status_code == 404
    assert faults() == []


def test_a_picture_may_be_named_for_its_cards_name_unless_cards_share_that(curator):
    edit("nun", name_ru="Чёрная монахиня")
    edit("fairy", name_ru="Друид", name_en="Zombie")

    curator.post(DRAFT + "upload/", {"pictures": [picture("черная_Монахиня.png"), picture("Zombie.png")]})
    (problem,) = curator.post(DRAFT + "upload/", {"pictures": picture("Друид.png")}).context["problems"]

    assert {card.code for card in read_draft().cards if card.art} == {"nun", "zombie"}
    assert set(re.findall(r"(\w+) \(Elves, \d/", problem)) == {"druid", "fairy"}


def test_one_bad_file_stops_them_all_and_each_is_named(curator):
    files = {
        "No card has the code": picture("dragon.png"),
        "for the same card": picture("nun.jpg"),
        "limit of 25 megapixels": picture("zombie.png", (5001, 5000), "1", 0),
        "limit of 20,000 pixels a side": picture("dryad.png", (1, 20_001), "1", 0),
        "limit of 5 MB": SimpleUploadedFile("fairy.png", picture().read() + bytes(5 * 2**20)),
        "not a PNG": picture("druid.gif"),
        "damaged": SimpleUploadedFile("baker.png", picture(size=(400, 400)).read()[:200]),
    }

    problems = curator.post(DRAFT + "upload/", {"pictures": [picture("nun.png"), *files.values()]}).context["problems"]

    for problem, (cause, file) in zip(problems, files.items(), strict=True):
        assert problem.startswith(file.name)
        assert cause in problem
    assert (read_draft().changes, Art.objects.count()) == ([], 0)


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "The photographer"})

    image = decoded(picture("photo.jpg", (60, 30), exif=exif))

    assert (image.size, dict(image.getexif())) == ((30, 60), {})


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_shown_as_pillow_would_show_it(orientation):
    exif, content, image = Image.Exif(), BytesIO(), Image.new("RGB", (60, 30))
    exif[0x0112] = orientation
    image.paste("white", (0, 0, 30, 15))
    image.save(content, "PNG", exif=exif)

    shown = decoded(SimpleUploadedFile("a.png", content.getvalue())).convert("L")

    assert shown.point(lambda level: 255 * (level > 127)).tobytes() == (
        ImageOps.exif_transpose(Image.open(content)).convert("L").tobytes()
    )


# Orientation 6, and then a resolution that is text.
MISTYPED = b"II*\0\x08\0\0\0\2\0" + struct.pack("<HHIIHHI4sI", 0x112, 3, 1, 6, 0x11A, 2, 4, b"abc", 0)


@pytest.mark.parametrize(
    ("name", "exif", "size"),
    [("a.jpg", MISTYPED, (30, 60)), ("a.webp", b"II*\0\x08", (60, 30)), ("a.png", b"junkjunk", (60, 30))],
)
def test_damaged_metadata_does_not_spoil_a_picture(name, exif, size):
    assert decoded(picture(name, (60, 30), exif=b"Exif\0\0" + exif)).size == size


@pytest.mark.parametrize(
    ("name", "mode", "colour", "shown"),
    [
        ("a.png", "I;16", 0x8000, (128, 128, 128, 255)),
        ("a.png", "LA", (0, 100), (0, 0, 0, 100)),
        ("a.jpg", "CMYK", (0, 255, 255, 0), (255, 0, 0, 255)),
    ],
)
def test_unusual_colour_modes_keep_their_colours(name, mode, colour, shown):
    assert decoded(picture(name, mode=mode, colour=colour)).convert("RGBA").getpixel((5, 5)) == pytest.approx(
        shown, abs=4
    )


@pytest.mark.parametrize(
    ("options", "offset", "size"),
    [
        ({}, 26, struct.pack("<HH", 16_000, 2000)),
        ({"lossless": True}, 21, struct.pack("<I", 16_000 | 2000 << 14)),
        ({"xmp": b"x"}, 24, (60_000 | 60_000 << 24).to_bytes(6, "little")),
    ],
    ids=["lossy", "lossless", "extended"],
)
def test_a_large_webp_is_refused_by_its_header_before_pillow_opens_it(options, offset, size, monkeypatch):
    content = picture("a.webp", (16_000, 2), **options).read()
    assert decoded(BytesIO(content)).width == 720
    monkeypatch.delattr(Image, "open")

    with pytest.raises(CatalogRefusal, match="limit of 25 megapixels"):
        read_picture(BytesIO(content[:offset] + size + content[offset + len(size) :]))


PROFILED = {
    "a print profile": ("a.jpg", "CMYK", (255, 0, 0, 0), press, (*INKS["cyan"], 255)),
    "two inks": ("a.jpg", "CMYK", (255, 0, 255, 0), press, (40, 110, 60, 255)),
    "grey": ("a.jpg", "L", 55, linear_grey, (128, 128, 128, 255)),
    "grey with alpha": ("a.png", "LA", (55, 100), linear_grey, (128, 128, 128, 100)),
    "16-bit grey": ("a.png", "I;16", 55 * 257, linear_grey, (128, 128, 128, 255)),
    "grey with an RGB profile": ("a.png", "L", 55, wide_gamut, (128, 128, 128, 255)),
    "a wide gamut": ("a.webp", "RGB", (17, 37, 14), wide_gamut, (40, 110, 60, 255)),
    "a wide gamut with alpha": ("a.png", "RGBA", (17, 37, 14, 100), wide_gamut, (40, 110, 60, 100)),
    "a palette": ("a.png", "P", (17, 37, 14), wide_gamut, (40, 110, 60, 255)),
    "2 MB of profile": ("a.png", "RGB", (17, 37, 14), lambda: wide_gamut() + bytes(2**21), (40, 110, 60, 255)),
    "a damaged profile": ("a.png", "RGB", (40, 110, 60), lambda: b"damaged" * 100, (40, 110, 60, 255)),
    "a profile cut short": ("a.jpg", "CMYK", (0, 255, 255, 0), lambda: press()[:400], (255, 0, 0, 255)),
    "a print profile on RGB": ("a.jpg", "RGB", (40, 110, 60), press, (40, 110, 60, 255)),
    "a grey profile on RGB": ("a.jpg", "RGB", (40, 110, 60), linear_grey, (40, 110, 60, 255)),
}


@pytest.mark.parametrize(("name", "mode", "colour", "profile", "shown"), PROFILED.values(), ids=PROFILED)
def test_a_picture_is_stored_in_srgb_whatever_profile_it_carries(name, mode, colour, profile, shown):
    image = decoded(picture(name, mode=mode, colour=colour, icc_profile=profile(), lossless=True))

    assert not image.info.get("icc_profile")
    assert image.convert("RGBA").getpixel((5, 5)) == pytest.approx(shown, abs=5)


def test_a_cards_page_takes_a_picture_of_any_name_and_removes_it(curator):
    page = DRAFT + "nun/change/"

    curator.post(page, fields_of(curator.get(page)) | {"picture": picture("IMG 1.png")})
    curator.post(page, fields_of(curator.get(page)) | {"top": 9})
    assert (drafted("nun").art, drafted("nun").top) == (Art.objects.get().digest, 9)

    curator.post(page, fields_of(curator.get(page)) | {"drop_picture": "on"})
    assert drafted("nun").art == ""


def test_too_many_files_are_refused_by_the_name_of_the_limit(curator):
    answer = curator.post(DRAFT + "upload/", {"pictures": [picture() for _ in range(101)]})

    assert "over the limit of 100 files" in answer.text
    assert not Art.objects.exists()


def test_an_upload_needs_the_token_of_its_page(curator):
    browser = test.Client(enforce_csrf_checks=True)
    browser.cookies = curator.cookies
    fields = fields_of(browser.get(DRAFT + "upload/"))

    assert browser.post(DRAFT + "upload/", {"pictures": picture()}).status_code == 403
    assert not Art.objects.exists()
    assert browser.post(DRAFT + "upload/", fields | {"pictures": picture()}).status_code == 302
