import pytest
from django import test


def zombie(catalog):
    return next(card for card in catalog["results"] if card["code"] == "zombie")


def test_anyone_can_read_release_1(stranger):
    catalog = stranger.get("/cards").ok

    assert (catalog["version"], len(catalog["results"])) == (1, 96)
    assert stranger.get("/cards?version=1").ok == catalog


@pytest.mark.parametrize(
    ("accepted", "name"),
    [
        ("", "Zombie"),
        ("ru", "Зомби"),
        ("ru-RU,en;q=0.9", "Зомби"),
        ("de,ru;q=0.5", "Зомби"),
        ("ru;q=0.1,en", "Zombie"),
        ("ru;q=0", "Zombie"),
        (";;;", "Zombie"),
    ],
)
def test_names_follow_the_accepted_language(stranger, accepted, name):
    assert zombie(stranger.get("/cards", accept_language=accepted).ok)["name"] == name


def test_an_etag_spares_the_download_in_its_own_language_only(stranger):
    answer = stranger.get("/cards")
    etag = answer.headers["ETag"]

    assert "Accept-Language" in answer.headers["Vary"]
    assert stranger.get("/cards", if_none_match=etag).status == 304
    assert stranger.get("/cards", if_none_match=etag, accept_language="ru").status == 200


@pytest.mark.parametrize(
    ("version", "code"), [("2", "not_found"), ("-1", "not_found"), ("9" * 30, "not_found"), ("one", "invalid")]
)
def test_an_unknown_release_is_refused(stranger, version, code):
    assert stranger.get(f"/cards?version={version}").code == code


def test_every_cards_art_is_an_image(stranger):
    browser = test.Client()

    for url in {card["art"] for card in stranger.get("/cards").ok["results"]}:
        response = browser.get(url)
        assert response["Content-Type"].startswith("image/")
        assert b"<svg" in response.getvalue()
