import gzip

import pytest

from morigard_site.api import compression
from morigard_site.backoffice import large_exports
from tests.support.client import Browser
from tests.support.playing import move, start_match

pytestmark = pytest.mark.usefixtures("game")

GZIP = {"Accept-Encoding": "gzip, deflate, br"}
SCRIPT = "/static/client/core/api.js"


def get(path, client=None, **headers):
    token = {"Authorization": f"Bearer {client.token}"} if client else {}
    return Browser().get(path, headers=GZIP | token | {name.replace("_", "-"): each for name, each in headers.items()})


@pytest.mark.parametrize("path", ["/api/v1/cards", "/api/schema", SCRIPT, "/static/catalog/art/zombie.svg"])
def test_text_is_compressed_for_a_client_that_takes_it(path):
    plain, packed = Browser().get(path), get(path)

    content = packed.getvalue()

    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert gzip.decompress(content) == plain.getvalue()
    assert int(packed["Content-Length"]) == len(content) < int(plain["Content-Length"]) / 2
    assert all("Accept-Encoding" in each["Vary"] for each in (plain, packed))


@pytest.mark.parametrize("path", ["/api/v1/cards", SCRIPT])
def test_the_etag_of_a_compressed_answer_is_good(path):
    assert get(path, if_none_match=get(path)["ETag"]).status_code == 304


@pytest.mark.parametrize("accepted", ["identity", "br", "gzip;q=0", "br, gzip; q=0.0, deflate"])
def test_a_client_that_declines_gzip_gets_none(accepted):
    assert not Browser().get("/api/v1/cards", headers={"Accept-Encoding": accepted}).has_header("Content-Encoding")


def test_a_part_of_a_file_is_sent_as_it_is():
    part = get(SCRIPT, range="bytes=0-1999")

    assert (part.status_code, part.getvalue()) == (206, Browser().get(SCRIPT).getvalue()[:2000])


def test_a_short_answer_and_a_page_are_left_alone(ivan):
    assert not get("/api/v1/wallet", ivan).has_header("Content-Encoding")
    assert not get("/admin/login/").has_header("Content-Encoding")


def test_the_stream_and_an_answer_with_a_token_are_never_compressed(ivan, monkeypatch):
    monkeypatch.setattr(compression, "MIN_BYTES", 0)
    account = {"username": "a" * 40, "password": "a long and rare password"}

    session = Browser().post("/api/v1/auth/register", account, "application/json", headers=GZIP)

    assert session.json()["token"]
    assert all("Accept-Encoding" not in each["Vary"] for each in (session, get("/api/v1/events", ivan)))
    assert "Accept-Encoding" in get("/api/v1/wallet", ivan)["Vary"]


def test_a_streamed_export_is_compressed_and_gives_its_place_back(ivan, monkeypatch):
    monkeypatch.setattr(large_exports, "SMALL_CHUNKS", 0)

    for _ in range(2):
        export = get("/api/v1/me/export", ivan)
        assert export.streaming
        assert str(ivan.player.pk).encode() in gzip.decompress(export.getvalue())


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_answers_of_a_duel_come_to_under_35_kb_without_lore(ivan, maria, language):
    match, sizes = start_match(ivan, maria, format="duel"), []
    while match["status"] == "playing":
        match = move((ivan, maria), match)
        sizes.append(len(get(f"/api/v1/matches/{match['id']}?lore=false", maria, accept_language=language).content))

    assert len(sizes) == 18
    assert 10_000 < sum(sizes) < 35_000
