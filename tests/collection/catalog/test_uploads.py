"""The child process that reads uploads. What it makes of a file is tested in test_sheet_*.py and test_art.py."""

import os
import subprocess
import sys
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from openpyxl import Workbook

from collection.catalog.draft import read_draft
from collection.catalog.models import Art
from collection.catalog.refusals import CatalogRefusal
from collection.catalog.shipped import shipped_cards
from collection.catalog.uploads import process, reading
from collection.catalog.uploads.process import Limits, run_reader
from tests.support.curating import DRAFT, drafted, edit, fields_of, picture, staff

NUN = DRAFT + "nun/change/"
LIMITS = Limits(megabytes=256, seconds=30, file_bytes=10)
READERS = "tests.support.upload_readers"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not limit a process's memory.")


@pytest.fixture
def children(monkeypatch):
    """For each child that is started, whether a transaction was open."""
    started, start = [], process._start

    def record(*arguments):
        started.append(connection.in_atomic_block)
        return start(*arguments)

    monkeypatch.setattr(process, "_start", record)
    return started


@on_linux
def test_a_file_that_passes_the_cheap_checks_meets_the_memory_limit(curator, tmp_path, capfd):
    # calamine reserves every cell between the first and the last. It tries to for column Z, and refuses for GR.
    for far in ("Z1000000", "GR1000000"):
        book = Workbook()
        book.active["A1"] = book.active[far] = "x"
        book.save(tmp_path / f"{far}.xlsx")

    with pytest.raises(CommandError, match=r"limit of 256 MB of memory.* stray cell"):
        call_command("catalog", "import", tmp_path / "Z1000000.xlsx")
    with (tmp_path / "GR1000000.xlsx").open("rb") as file:
        told = curator.post(DRAFT + "import/", {"sheet": file}, headers={"Accept-Language": "ru"})

    assert "больше 256 МБ памяти" in told.text
    assert capfd.readouterr().err == ""


@on_linux
def test_a_reader_in_python_meets_the_memory_limit_too():
    with pytest.raises(CatalogRefusal, match="limit of 256 MB of memory"):
        run_reader(f"{READERS}:hoard", [], LIMITS)


@on_linux
def test_a_reader_is_stopped_when_its_processor_time_is_used_up(monkeypatch):
    monkeypatch.setattr(process, "SLOWDOWN", 600)

    with pytest.raises(CatalogRefusal, match="limit of 1 s"):
        run_reader(f"{READERS}:spin", [], LIMITS._replace(seconds=1))


def test_a_reader_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(process, "SLOWDOWN", 0.01)

    with pytest.raises(CatalogRefusal, match="takes longer than the limit"):
        run_reader("signal:pause", [], LIMITS)


def test_a_crash_is_logged_and_the_next_reader_runs_at_low_priority_on_no_more_than_it_needs(caplog):
    with pytest.raises(CatalogRefusal, match="failed unexpectedly"):
        run_reader("os:abort", [], LIMITS)
    niceness, contents = run_reader(f"{READERS}:describe", [BytesIO(b"x" * 99), BytesIO(), BytesIO(b"y")], LIMITS)

    assert "ended with status -6" in caplog.text
    assert niceness == min(os.nice(0) + 10, 19)
    assert contents == [b"x" * 11, b"", b"y"]


def test_the_child_ends_when_its_parent_is_killed(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    script = f"""
from django.conf import settings
settings.configure(USE_I18N=False)
from collection.catalog.uploads.process import Limits, run_reader
run_reader("{READERS}:announce_and_wait", [], {LIMITS}, pipe="{pipe}")
"""
    with subprocess.Popen([sys.executable, "-c", script]) as parent, pipe.open() as child:
        assert child.readline() == "waiting\n"
        parent.kill()

        assert child.read() == ""


def test_the_largest_picture_of_the_costliest_format_fits_the_limits():
    largest = picture("a.webp", (5000, 5000), "RGBA", (1, 2, 3, 4), lossless=True, method=0, quality=0)

    assert reading.read_uploaded_picture(largest).content.startswith(b"RIFF")


def test_no_transaction_is_open_while_an_upload_is_read_and_each_has_one_child(committing, children):
    curator = staff("Анна")
    for_all = [picture(f"{card.code}.png") for card in shipped_cards()]

    curator.post(DRAFT + "upload/", {"pictures": for_all})
    curator.post(NUN, fields_of(curator.get(NUN)) | {"picture": picture(colour="blue")})

    assert children == [False, False]
    assert len(read_draft().changes) == 96
    assert drafted("nun").art not in ("", drafted("zombie").art)


def test_a_cards_page_names_what_is_wrong_with_its_picture_and_keeps_what_was_typed(curator):
    told = curator.post(NUN, fields_of(curator.get(NUN)) | {"top": 9, "picture": picture("a.gif")})

    assert "not a PNG" in told.context["adminform"].form.errors["picture"][0]
    assert (fields_of(told)["top"], read_draft().changes) == ("9", [])


def test_nothing_is_read_for_staff_who_may_not_edit(game, children):
    viewer = staff("viewer", "view_")

    assert [viewer.post(page, {"picture": picture()}).status_code for page in (NUN, DRAFT + "add/")] == [403, 403]
    assert children == []


def test_an_upload_that_must_wait_too_long_is_asked_to_come_again(curator, monkeypatch):
    monkeypatch.setattr(process, "WAIT_SECONDS", 0)
    forms = {
        DRAFT + "import/": {"sheet": SimpleUploadedFile("cards.csv", b"code,top\nnun,9")},
        DRAFT + "upload/": {"pictures": picture()},
        NUN: fields_of(curator.get(NUN)) | {"picture": picture()},
    }

    with process._turn():
        answers = [curator.post(page, sent) for page, sent in forms.items()]

    for answer in answers:
        assert (answer.status_code, answer["Retry-After"]) == (503, "10")
        assert "Another upload is being read" in answer.text
    assert not Art.objects.exists()


def test_an_edit_writes_only_its_own_card_while_it_holds_the_lock(game):
    written = []

    def record(execute, sql, params, many, context):
        written.extend(params or ())
        return execute(sql, params, many, context)

    with connection.execute_wrapper(record):
        edit("zombie", top=9)

    assert {card.code for card in shipped_cards() if card.code in written} == {"zombie"}
