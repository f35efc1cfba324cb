from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from collection.core.models import IdempotencyKey
from collection.wallet.actions import set_economy
from tests.support.contract import operations
from tests.support.database import at_once


def test_a_retry_gets_the_first_answer_and_buys_nothing(ivan):
    first = ivan.post("/boosters", {"price": 100, "other": 1}, idempotency_key="k")
    ivan.post(f"/boosters/{first.body['id']}/open")

    again = ivan.post("/boosters/", b'{ "other":1,  "price":100 }', idempotency_key="k")

    assert (again.status, again.body) == (201, first.body)
    assert ("Idempotent-Replayed" in first.headers, again.headers["Idempotent-Replayed"]) == (False, "true")
    assert ivan.balance == 200


def test_ten_twins_at_once_buy_one_booster(committing, ivan):
    answers = at_once(*[lambda: ivan.post("/boosters", idempotency_key="k")] * 10)

    assert {(answer.status, answer.body["id"]) for answer in answers} == {(201, answers[0].body["id"])}
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 9
    assert ivan.balance == 200


@pytest.mark.parametrize(
    ("bare", "quoted"), [("abc", '"abc"'), ('a"b\\c', r'"a\"b\\c"'), ("k" * 255, f'"{"k" * 255}"')]
)
def test_a_key_in_quotes_is_the_same_key(ivan, bare, quoted):
    assert ivan.post("/boosters", idempotency_key=quoted).ok == ivan.post("/boosters", idempotency_key=bare).ok
    assert ivan.balance == 200


def test_a_key_that_was_stored_with_its_quotes_is_still_found_after_the_upgrade(ivan):
    first = ivan.post("/boosters", idempotency_key="abc").ok
    IdempotencyKey.objects.update(key='"abc"')
    for key in ("both", '"both"'):
        IdempotencyKey.objects.create(player=ivan.player, key=key, fingerprint="", status=200, answer=b"")

    import_module("collection.core.migrations.0001_initial").unquote_keys(apps, None)

    assert (ivan.post("/boosters", idempotency_key='"abc"').ok, ivan.balance) == (first, 200)
    assert set(IdempotencyKey.objects.values_list("key", flat=True)) == {"abc", "both", '"both"'}


def test_a_key_is_for_one_request(ivan):
    ivan.post("/boosters", idempotency_key="k")

    assert ivan.post("/boosters", {"price": 100}, idempotency_key="k").code == "idempotency_key_reused"
    assert ivan.post("/matches", idempotency_key="k").code == "idempotency_key_reused"
    assert ivan.balance == 200


def test_keys_are_each_players_own(ivan, maria):
    assert ivan.post("/boosters", idempotency_key="k").ok != maria.post("/boosters", idempotency_key="k").ok
    assert ivan.balance == maria.balance == 200


def test_a_refusal_is_not_remembered(ivan):
    set_economy(booster_price=301)
    assert ivan.post("/boosters", idempotency_key="k").code == "insufficient_coins"

    set_economy(booster_price=300)
    assert ivan.post("/boosters", idempotency_key="k").code == 201


def test_a_key_is_kept_for_a_day(ivan):
    ivan.post("/boosters", idempotency_key="k")

    for age, balance in [(timedelta(hours=23), 200), (timedelta(hours=25), 100)]:
        IdempotencyKey.objects.update(created_at=timezone.now() - age)
        ivan.post("/boosters", idempotency_key="k")
        assert ivan.balance == balance


def test_a_replay_needs_a_live_token(ivan, stranger):
    ivan.post("/boosters", idempotency_key="k")
    ivan.post("/auth/logout")

    assert ivan.post("/boosters", idempotency_key="k").code == "unauthenticated"
    assert stranger.post("/boosters", idempotency_key="k").code == "unauthenticated"


@pytest.mark.parametrize("key", ["", '""', "k" * 256, "\xff", "a\0"])
def test_a_key_that_cannot_be_kept_is_refused_rather_than_ignored(ivan, key):
    assert list(ivan.post("/boosters", idempotency_key=key).body["errors"]) == ["Idempotency-Key"]
    assert ivan.balance == 300


def test_every_post_takes_a_key_unless_it_is_public_or_handles_a_password_or_a_token():
    without = {
        operation["operationId"]
        for method, _, operation in operations()
        if method == "POST" and {} not in operation.get("security", [{}]) and {"token": []} in operation["security"]
        if "Idempotency-Key" not in [parameter["name"] for parameter in operation["parameters"]]
    }

    assert without == {
        "change_email",
        "change_password",
        "confirm_by_identity",
        "link_identity",
        "unlink_identity",
        "log_out",
    }
