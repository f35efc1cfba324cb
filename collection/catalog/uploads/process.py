"""Runs a reader in a child process, within limits and one at a time."""

import logging
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..refusals import CatalogRefusal
from . import child

logger = logging.getLogger(__name__)

WAIT_SECONDS = 5  # for another upload to be read
# At its low priority the child gets only a part of a busy core, so it may take this many times its processor time.
SLOWDOWN = 6
_CHUNK_BYTES = 64 * 1024

_reading = threading.Lock()


class Limits(NamedTuple):
    megabytes: int  # of address space
    seconds: int  # of processor time
    file_bytes: int  # one byte more is sent, so that the reader can tell that a file is too large


class OutOfMemory(CatalogRefusal):
    pass


class ReaderBusy(CatalogRefusal):
    retry_seconds = 10

    def __init__(self) -> None:
        message = _("Another upload is being read, and this one has waited %(seconds)d s. Send it again in a moment.")
        super().__init__(message % {"seconds": WAIT_SECONDS})


def run_reader(job: str, files: Sequence[IO[bytes]], limits: Limits, **arguments: object) -> Any:
    """Call the function named `module:function` with the files and the arguments, in the active language.

    Returns what it returns and raises its refusal. This can take long, so never call it inside a transaction.
    """
    with _turn(), tempfile.TemporaryFile() as errors, _start(limits, errors) as process:
        assert process.stdin
        assert process.stdout
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            process.kill()

        timer = threading.Timer(limits.seconds * SLOWDOWN, stop)
        timer.daemon = True
        timer.start()
        try:
            for message in _messages(job, files, limits, arguments):
                pickle.dump(message, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError):
            status = process.wait()
            errors.seek(0)
            raise _refusal_for(status, errors.read().decode(errors="replace"), limits, overdue.is_set()) from None
        finally:
            timer.cancel()
            process.kill()
            with suppress(BrokenPipeError):
                process.stdin.close()
    if isinstance(answer, CatalogRefusal):
        raise answer
    return answer


@contextmanager
def _turn() -> Iterator[None]:
    if not _reading.acquire(timeout=WAIT_SECONDS):
        raise ReaderBusy
    try:
        yield
    finally:
        _reading.release()


def _start(limits: Limits, errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    # With this process's path, the child finds the package also where `manage.py` is run uninstalled.
    # glibc would reserve 64 MB of the address space for the child's second thread.
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "MALLOC_ARENA_MAX": "1"}
    # -P keeps a folder called `collection` in the working directory from being taken for this package.
    command = [sys.executable, "-P", "-W", "ignore", "-m", child.__name__, str(limits.megabytes), str(limits.seconds)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, env=env)


def _messages(job: str, files: Sequence[IO[bytes]], limits: Limits, arguments: object) -> Iterator[object]:
    yield {
        "LANGUAGE_CODE": get_language() or settings.LANGUAGE_CODE,
        "LANGUAGES": settings.LANGUAGES,
        "LOCALE_PATHS": settings.LOCALE_PATHS,
    }
    yield job, [getattr(file, "name", "") for file in files], arguments
    for file in files:
        left = limits.file_bytes + 1
        while chunk := file.read(min(left, _CHUNK_BYTES)):
            left -= len(chunk)
            yield chunk
        yield b""


def _refusal_for(status: int, errors: str, limits: Limits, overdue: bool) -> CatalogRefusal:
    # Rust, in which calamine is written, aborts with these words where Python would raise MemoryError.
    if status == child.OUT_OF_MEMORY or "memory allocation of" in errors:
        message = _("Reading the upload needs more than the limit of %(limit)d MB of memory. Make it smaller.")
        return OutOfMemory(message % {"limit": limits.megabytes})
    if overdue or (sys.platform != "win32" and status == -signal.SIGXCPU):
        message = _("Reading the upload takes longer than the limit of %(limit)d s. Make it smaller.")
        return CatalogRefusal(message % {"limit": limits.seconds * (SLOWDOWN if overdue else 1)})
    logger.error("The process that reads an upload ended with status %d\n%s", status, errors)
    return CatalogRefusal(_("Reading the upload failed unexpectedly. The server’s log has the details."))
