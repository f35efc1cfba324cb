"""The backup file: gzipped lines of JSON.

The first line is the header. Then each table has a line that describes it, an object, and a line for each row, an
array. The last line is `END`. Later releases must go on reading every version of this.
"""

import gzip
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from django.core.management import CommandError

VERSION = 1
MAGIC = b'{"format":"morigard-backup",'
END = b'{"end":true}\n'
MAX_LINE_BYTES = 64 * 1024 * 1024
BLOCK = 256 * 1024


class Header(NamedTuple):
    release: str
    made_at: datetime
    migrations: frozenset[tuple[str, str]]


class Heading(NamedTuple):
    """The line that comes before a table's rows."""

    table: str
    columns: list[str]
    last_id: int | None  # the last that its sequence gave, if it has one


Row = list[Any]


class Damaged(CommandError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is cut short or damaged. Nothing was changed.")


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Callable[[Heading | tuple[Any, ...]], None]]:
    """Yields a function that adds a line. The file gets its name only once it is whole and on the disk."""
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_backup(path))):
        raise CommandError(f"{path} exists and is not a backup, so it is left alone. Name a new file.")
    # Made readable by its owner alone.
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as lines:

                def add(line: object) -> None:
                    line = line._asdict() if isinstance(line, Heading) else line
                    lines.write(orjson.dumps(line, default=_as_text, option=orjson.OPT_APPEND_NEWLINE))

                about = header._asdict() | {"migrations": sorted(header.migrations)}
                add({"format": "morigard-backup", "version": VERSION, **about})
                yield add
                lines.write(END)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
        _sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _as_text(value: object) -> str:
    """Write a value as text that its field's `to_python` can read."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(MAGIC)) == MAGIC
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.GzipFile(path) as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error, KeyError, TypeError, ValueError):
        raise Damaged(path) from None


def inspect(path: Path) -> Header:
    """Read the file to its end and its checksum, and return its header."""
    if (path.exists() and not path.is_file()) or not _is_backup(path):
        raise CommandError(f"{path} is not a file made by `morigard backup`, or is damaged. Nothing was changed.")
    with _opened(path) as file:
        about = orjson.loads(file.readline(MAX_LINE_BYTES))
        if about["version"] > VERSION:
            raise CommandError(f"{path} was made by a later release. Upgrade Morigard first.")
        tail = b""
        while block := file.read(BLOCK):
            tail = (tail + block)[-len(END) :]
        if tail != END:
            raise Damaged(path)
        migrations = frozenset((app, name) for app, name in about["migrations"])
        return Header(about["release"], datetime.fromisoformat(about["made_at"]), migrations)


def batches(path: Path) -> Iterator[tuple[Heading, list[Row]]]:
    """Each table's rows, a block at a time. Every table has at least one batch, and its last may be empty."""
    with _opened(path) as file:
        file.readline(MAX_LINE_BYTES)
        heading = Heading(**orjson.loads(file.readline(MAX_LINE_BYTES)))
        rows: list[Row] = []
        size = 0
        while (line := file.readline(MAX_LINE_BYTES)) != END:
            content = orjson.loads(line)
            if isinstance(content, list):
                rows.append(content)
                size += len(line)
                if size < BLOCK:
                    continue
            yield heading, rows
            rows, size = [], 0
            if not isinstance(content, list):
                heading = Heading(**content)
        yield heading, rows
