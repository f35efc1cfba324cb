import json

import pytest
from django import test

from morigard_site.backoffice import export
from tests.support.client import Client
from tests.support.factories import MatchFactory


def start_export(client):
    return test.Client(headers={"Authorization": f"Bearer {client.token}"}).get("/api/v1/me/export")


@pytest.fixture
def all_are_large(monkeypatch):
    monkeypatch.setattr(export, "CHUNK_BYTES", 1)


def test_a_streamed_export_is_the_same_as_a_whole_one(ivan, maria, request):
    for _ in range(3):
        MatchFactory(host=ivan.player, guest=maria.player, finished=True)
    whole = start_export(ivan)
    request.getfixturevalue("all_are_large")

    streamed = start_export(ivan)

    assert (whole.streaming, streamed.streaming, len(whole.json()["matches"])) == (False, True, 3)
    assert json.loads(streamed.getvalue()) | {"exported_at": ""} == whole.json() | {"exported_at": ""}


def test_large_exports_go_one_for_a_player_and_two_in_all_and_hanging_up_makes_room(
    committing, ivan, maria, rich, all_are_large
):
    first, second = start_export(ivan), start_export(maria)

    again, third = Client(ivan.player).get("/me/export"), rich.get("/me/export")
    first.close()
    second.close()

    assert [(answer.code, answer.headers["Retry-After"]) for answer in (again, third)] == [
        ("rate_limited", "30"),
        ("unavailable", "30"),
    ]
    assert ivan.get("/me/export").status == rich.get("/me/export").status == 200
