"""A newcomer's way, through the real program in an empty folder."""

import json
import re
import subprocess
import sys

from tests.support.client import fetch
from tests.support.playing import play_out, start_match
from tests.support.sites import ROOT


def test_from_an_empty_folder_to_a_full_collection_and_a_verified_match(empty_site):
    server = empty_site.serve()
    assert "welcome-coins: 1200" in empty_site.succeed("economy", "--welcome-coins", "1200")
    ivan, maria = server.register("Иван"), server.register("maria")

    noted = ivan.commitment
    booster = ivan.open_booster(nonce="mine", commitment=noted)
    hands = [ivan.save_hand() for _ in range(11)]
    match = play_out([ivan, maria], start_match(ivan, maria, mode="extended", hand=hands[-1]["id"]))

    assert (len(ivan.get("/collection").ok["cards"]), ivan.balance) == (96, 0)
    assert "Цена" in maria.post("/boosters", {"price": 1}, accept_language="ru").body["detail"]
    for path in ("/", "/healthz", "/readyz", "/api/docs", "/api/schema", "/admin/", booster["cards"][0]["art"]):
        assert fetch(server.url + path)[0] == 200, path
    (empty_site.folder / "booster.json").write_text(json.dumps(booster))
    (empty_site.folder / "match.json").write_text(json.dumps(match))
    assert "Verified" in empty_site.succeed("verify", "booster.json", "--commitment", noted, "--nonce", "mine")
    assert "Verified" in empty_site.succeed("verify", "match.json")
    assert "BROKEN" not in empty_site.succeed("audit")


def test_the_admin_password_is_printed_once_and_everything_outlives_a_crash(empty_site):
    first = empty_site.serve()
    password = re.search(r"Admin password: (\S+)", first.output)[1]
    ivan = first.register("Иван")
    booster = ivan.open_booster()
    key = (empty_site.folder / "morigard-data" / "secret-key").read_text()

    first.kill()
    second = empty_site.serve()

    assert "password" not in second.output
    assert second.client().post("/auth/login", {"username": "admin", "password": password}).status == 200
    assert second.client(ivan.token).everything("/boosters") == [booster]
    assert (empty_site.folder / "morigard-data" / "secret-key").read_text() == key


def test_the_quickstart_runs_on_the_standard_library_alone(empty_site):
    server = empty_site.serve()
    command = [sys.executable, "-I", "-S", ROOT / "examples" / "quickstart.py", server.url]

    for _ in range(2):
        printed = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout

        assert re.search(r"wins [5-9]:[0-4]", printed)
        assert printed.count("Move ") == 9
    assert "BROKEN" not in empty_site.succeed("audit")
