"""The program that reads one upload: `python -m collection.catalog.uploads.child MEGABYTES SECONDS`.

Standard input brings pickles: the settings, the job, and each file in chunks up to an empty one. The job's result or
refusal goes to standard output as one pickle. The parent holds the input open for as long as it wants the answer.
"""

import os
import pickle
import pkgutil
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from typing import Any

import django
from django.conf import settings
from django.core.files import File

from ..refusals import CatalogRefusal

NICENESS = 10
OUT_OF_MEMORY = 3  # the exit status


def _limit_self(megabytes: int, seconds: int) -> None:
    if sys.platform == "win32":
        return
    import resource  # noqa: PLC0415

    os.nice(NICENESS)
    limits = {resource.RLIMIT_AS: megabytes * 1024 * 1024, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    for kind, most in limits.items():
        with suppress(ValueError):  # the system's own limit is lower, or it has no such limit
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def _receive() -> Any:
    try:
        return pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):  # the parent has gone
        os._exit(0)


def _receive_file(name: str) -> "File[bytes]":
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.writelines(iter(_receive, b""))
    file.seek(0)
    return File(file, name)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _answer() -> object:
    # With the catalog alone and no database, Django starts in a fraction of the site's time.
    settings.configure(INSTALLED_APPS=["collection.catalog"], **_receive())
    django.setup(set_prefix=False)
    job, names, arguments = _receive()
    files = [_receive_file(name) for name in names]
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        return pkgutil.resolve_name(job)(*files, **arguments)
    except CatalogRefusal as refusal:
        return refusal


def main(megabytes: int, seconds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent may want to finish
    _limit_self(megabytes, seconds)
    try:
        with suppress(BrokenPipeError):
            pickle.dump(_answer(), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    os._exit(0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
