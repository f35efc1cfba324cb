"""Log lines, as JSON for a collector or as text for a terminal. Loaded with the settings, before the apps."""

import logging
import re
import sys
import time
from contextvars import ContextVar
from functools import cache
from typing import TextIO

import orjson

from .. import environment

HIDDEN = "[hidden]"
MIN_HIDDEN_LENGTH = 6  # hiding a shorter password would also hide parts of ordinary words, and so reveal it

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


@cache
def _sensitive() -> re.Pattern[str]:
    """The pattern of secrets that a library's error message could contain."""
    known = sorted((each for each in environment.credentials() if len(each) >= MIN_HIDDEN_LENGTH), key=len)
    patterns = [
        *map(re.escape, reversed(known)),
        r"[0-9a-f]{64,}",  # players' tokens and secrets
        r"whsec_[\w+/=]+",
        r"(?<=Bearer )\S+",
        r"(?<=DETAIL:  ).*",  # PostgreSQL quotes the row that it refuses
    ]
    return re.compile("|".join(patterns))


def _message(record: logging.LogRecord) -> str:
    message = record.getMessage()
    # Django's own lines end in the path, which may hold a code. It is cut; the request's log line has the route.
    if path := getattr(getattr(record, "request", None), "path", None):
        message = message.removesuffix(f": {path.encode('unicode_escape').decode()}")
    return _scrub(message)


def _scrub(text: str) -> str:
    return _sensitive().sub(HIDDEN, text).encode(errors="backslashreplace").decode()


class StandardError(logging.StreamHandler[TextIO]):
    """Drops the lines that a full disk refuses. The stock report of that would reach the log later, unscrubbed."""

    # The disk may have filled in the middle of a line, and the next one must not be joined to that.
    _may_be_cut = False

    def format(self, record: logging.LogRecord) -> str:
        start, self._may_be_cut = "\n" * self._may_be_cut, False
        return start + super().format(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        if isinstance(sys.exception(), OSError):
            self._may_be_cut = True
        else:
            super().handleError(record)


class JsonLines(logging.Formatter):
    """A record's `extra={"facts": ...}` become members of the line. They are not scrubbed, so must hold no secret."""

    def format(self, record: logging.LogRecord) -> str:
        failure = {"exception": _scrub(self.formatException(record.exc_info))} if record.exc_info else {}
        line = {
            "time": f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(record.created))}.{int(record.msecs):03}Z",
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            "request_id": request_id.get(),
        }
        return orjson.dumps(line | getattr(record, "facts", {}) | failure).decode()


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        facts = getattr(record, "facts", {}) | {"request_id": request_id.get()}
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname} {_message(record)}"
        line += "".join(f" {name}={value}" for name, value in facts.items() if value is not None)
        return f"{line}\n{_scrub(self.formatException(record.exc_info))}" if record.exc_info else line
