import gzip
import hashlib
import json
import sqlite3
import tomllib
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.releases import RELEASES
from tests.support.client import fetch
from tests.support.factories import PASSWORD
from tests.support.playing import play_out
from tests.support.sites import ROOT

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def as_then(now, then):
    """Without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def check_whole(site, release):
    server = site.serve()
    recorded = json.loads(
        (release / "answers.json").read_text(encoding="utf-8").replace("http://testserver", server.url)
    )
    ivan = server.client(recorded["token"])

    for path, then in recorded["answers"].items():
        assert as_then(ivan.get(path).ok, then) == then, path
    art = urlsplit(next(card["art"] for card in ivan.get("/cards").ok["results"] if card["code"] == "zombie")).path
    assert art == f"/art/{hashlib.sha256(fetch(server.url + art)[2]).hexdigest()}.webp"
    assert "Admin password" not in server.output

    maria = server.client(server.client().post("/auth/login", {"username": "maria", "password": PASSWORD}).ok["token"])
    assert len(maria.open_booster()["cards"]) == 5
    (running,) = (match for match in ivan.everything("/matches") if match["status"] == "playing")
    assert play_out([ivan, maria], running)["status"] == "finished"
    site.succeed("audit")


def test_this_release_has_its_folder():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]

    assert version in [folder.name for folder in RELEASES], "run: python -m tests.releases"


@each_release
def test_its_database_opens_whole(empty_site, release):
    empty_site.env.pop("DATABASE_URL", None)
    (empty_site.folder / "morigard-data").mkdir()
    database = gzip.decompress((release / "site.sqlite3.gz").read_bytes())
    (empty_site.folder / "morigard-data" / "morigard.sqlite3").write_bytes(database)

    check_whole(empty_site, release)

    # Migrations have rebuilt this table, and SQLite drops a table's triggers when they do.
    with closing(sqlite3.connect(empty_site.folder / "morigard-data" / "morigard.sqlite3")) as migrated:
        with pytest.raises(sqlite3.IntegrityError, match="immutable"):
            migrated.execute("UPDATE boosters_booster SET cards = '[]'")
        with pytest.raises(sqlite3.IntegrityError, match="past the last"):
            migrated.execute("UPDATE boosters_booster SET \"set\" = 'winter', number = 3 WHERE opened_at IS NULL")


@each_release
def test_its_backup_moves_whole_into_this_kind_of_database(empty_site, release):
    empty_site.succeed("restore", release / "site.backup", "--move")

    check_whole(empty_site, release)
