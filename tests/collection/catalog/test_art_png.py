from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from collection.catalog.art import art_png_url
from collection.catalog.pictures import read_picture
from collection.catalog.shipped import shipped_cards
from tests.support.client import Browser, Client

pytestmark = pytest.mark.usefixtures("game")


def png_at(url):
    response = Browser().get(url)
    image = Image.open(BytesIO(response.content))
    assert (response.status_code, response["Content-Type"], image.format) == (200, "image/png", "PNG")
    return image.convert("RGB")


def test_a_shipped_card_is_drawn_in_each_size():
    first, second = (card["art_png"] for card in Client().get("/cards").ok["results"][:2])

    images = [png_at(first + query) for query in ("?size=128", "", "?size=512")]

    assert [image.size for image in images] == [(128, 128), (256, 256), (512, 512)]
    assert len(images[0].getcolors(128 * 128)) > 100
    assert png_at(f"{second}?size=128").tobytes() != images[0].tobytes()


def test_every_shipped_card_has_a_url_that_is_routed():
    """A wrong size is refused before anything is drawn."""
    assert {Browser().get(f"{art_png_url(card)}?size=0").status_code for card in shipped_cards()} == {400}


def test_a_card_with_no_art_has_its_race_s_emblem():
    card = replace(shipped_cards()[0], code="newcomer", race="elves")

    red, green, blue = png_at(f"{art_png_url(card)}?size=128").getpixel((3, 3))

    assert green > max(red, blue)


def test_uploaded_art_is_cut_to_its_middle():
    wide, upload = Image.new("RGB", (600, 200), "blue"), BytesIO()
    wide.paste("red", (180, 0, 420, 200))
    wide.save(upload, "PNG")
    art = read_picture(BytesIO(upload.getvalue()))
    art.save()

    image = png_at(art_png_url(replace(shipped_cards()[0], art=art.pk)))

    assert image.size == (256, 256)
    assert all(image.getpixel(corner) == pytest.approx((255, 0, 0), abs=8) for corner in [(0, 0), (255, 255)])


@pytest.mark.parametrize("size", ["64", "", "256.0", "9" * 5000, "٢٥٦"], ids=range(5))
def test_another_size_is_refused_with_those_that_there_are(size):
    response = Browser().get("/art/cards/zombie.png", {"size": size})

    assert (response.status_code, response.text) == (400, "The size must be one of: 128, 256, 512.")


@pytest.mark.parametrize("name", ["cards/nobody", "emblems/zombie", "cards/../../x", "0" * 64])
def test_an_unknown_picture_is_not_found(name):
    assert Browser().get(f"/art/{name}.png").status_code == 404


def test_a_copy_that_is_current_is_not_sent_again():
    url = "/art/emblems/elves.png?size=128"

    assert Browser().get(url, headers={"If-None-Match": Browser().get(url)["ETag"]}).status_code == 304
