import io
import json
import logging
import resource
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from knox.models import AuthToken

from matches.models import Ticket
from morigard_site.runtime import disk, health, logs
from tests.support.client import Browser
from tests.support.playing import enter_queue


@contextmanager
def files_cannot_grow(beyond=0):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (beyond, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def session_with(setting, value):
    connection.cursor().execute(f"SET {setting} = {value}")
    try:
        yield
    finally:
        connection.cursor().execute(f"RESET {setting}")


def writes_refused():
    """SQLite writes from this process. PostgreSQL's disk is out of reach, so it is made read-only, as hosts do."""
    return files_cannot_grow() if connection.vendor == "sqlite" else session_with("default_transaction_read_only", "on")


def no_room():
    return files_cannot_grow() if connection.vendor == "sqlite" else session_with("temp_file_limit", 0)


@pytest.mark.parametrize("trouble", [no_room, writes_refused])
def test_a_site_is_not_ready_until_it_can_write_again(committing, monkeypatch, caplog, trouble):
    monkeypatch.setattr(disk, "RECHECK_SECONDS", 0)
    monkeypatch.setattr(health, "_disk", disk.DiskCheck())

    def ready():
        return Browser().get("/readyz").status_code

    before = ready()
    with trouble():
        during = [ready(), ready()]

    assert (before, during, ready()) == (200, [503, 503], 200)
    assert caplog.text.count("The database cannot be written to") == 1


def test_reads_go_on_and_writes_are_unavailable(committing, ivan):
    ticket = enter_queue(ivan)
    Ticket.objects.update(seen_at=F("seen_at") - timedelta(seconds=5))
    AuthToken.objects.update(expiry=F("expiry") - timedelta(days=1))
    expiry = AuthToken.objects.get().expiry

    with writes_refused():
        reads = [ivan.get(path).code for path in ("/wallet", "/matches", f"/matches/{ticket['id']}")]
        purchase = ivan.post("/boosters")

    assert (reads, purchase.code, AuthToken.objects.get().expiry) == ([200] * 3, "unavailable", expiry)
    assert ivan.post("/boosters").code == 201
    assert AuthToken.objects.get().expiry > expiry


@pytest.mark.parametrize("buffering", [0, -1], ids=["unbuffered", "buffered"])
def test_a_log_that_was_full_goes_on_with_a_whole_line(tmp_path, monkeypatch, buffering):
    with io.TextIOWrapper((tmp_path / "log").open("wb", buffering), write_through=True) as log:
        monkeypatch.setattr("sys.stderr", log)
        handler = logs.StandardError()
        handler.setFormatter(logs.JsonLines())

        with files_cannot_grow(beyond=20):
            for _ in range(200):
                handler.handle(logging.makeLogRecord({"msg": "during"}))
        handler.handle(logging.makeLogRecord({"msg": "after"}))

    written = (tmp_path / "log").read_text()
    assert json.loads(written.splitlines()[-1])["message"] == "after"
    assert "Traceback" not in written
