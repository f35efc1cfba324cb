import io
import json
import logging
from pathlib import Path

import pytest
from django import test
from django.db import IntegrityError, transaction

from collection.draws.actions import next_secret
from collection.wallet.models import Entry
from morigard_site.runtime import logs
from tests.support.database import without_database


@pytest.fixture(params=[logs.JsonLines, logs.TextLines])
def log(request, caplog, monkeypatch):
    monkeypatch.setenv("MORIGARD_STRIPE_SECRET_KEY", "sk_test_not+real")
    monkeypatch.setenv("MORIGARD_SMTP_URL", "smtp://game:open%20sesame@localhost")
    logs._sensitive.cache_clear()
    caplog.handler.setFormatter(request.param())
    yield caplog
    logs._sensitive.cache_clear()


def test_an_error_that_quotes_a_secret_is_logged_without_it(log, ivan):
    secrets = [ivan.token, next_secret(ivan.player).value, "sk_test_not+real", "open sesame", "open%20sesame"]

    logging.getLogger("elsewhere").error("Sent %s", secrets, exc_info=ValueError(f"Refused {secrets}"))

    assert "Sent" in log.text
    assert "ValueError: Refused" in log.text
    assert [secret for secret in secrets if secret in log.text] == []


def test_a_row_that_the_database_refuses_is_not_quoted(log, ivan):
    row = {"amount": -1, "balance_after": -1, "reason": "support", "note": "a private matter"}
    with pytest.raises(IntegrityError) as refused, transaction.atomic():
        Entry.objects.create(player=ivan.player, **row)

    logging.getLogger("elsewhere").error("Failed", exc_info=refused.value)

    assert "only_a_reversal_makes_debt" in log.text
    assert "private" not in log.text


def test_djangos_own_lines_lose_the_path(log, ivan):
    with without_database():
        assert ivan.get("/invites/7QHX2M9KD4WE").status == 503
    assert test.Client(enforce_csrf_checks=True).post("/admin/7QHX2M9KD4WE/é").status_code == 403

    assert "Service Unavailable" in log.text
    assert "CSRF" in log.text
    assert "7QHX2M9KD4WE" not in log.text


def test_any_message_is_one_line_of_json():
    line = logs.JsonLines().format(logging.makeLogRecord({"msg": 'two\n"lines" \udcff'}))

    assert "\n" not in line
    assert json.loads(line)["message"] == 'two\n"lines" \\udcff'


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_line_starts_afresh_after_a_full_disk(tmp_path):
    def write_to(path, status):
        with io.TextIOWrapper(path.open("ab", buffering=0), write_through=True) as handler.stream:
            handler.handle(logging.makeLogRecord({"msg": "request", "levelname": "INFO", "facts": {"status": status}}))

    handler = logs.StandardError()
    handler.setFormatter(logs.JsonLines())
    log = tmp_path / "log"
    log.write_text('{"time": "cut sho')

    write_to(Path("/dev/full"), 200)
    write_to(log, 201)
    write_to(log, 202)

    lines = [json.loads(line) for line in log.read_text().splitlines()[1:]]
    assert [(line["level"], line["message"], line["status"]) for line in lines] == [
        ("INFO", "request", 201),
        ("INFO", "request", 202),
    ]
