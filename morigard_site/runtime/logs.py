"""Log lines, as JSON for a collector or as text for a terminal. Loaded with the settings, before the apps."""

import logging
import re
import time
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

import orjson

from .. import environment

HIDDEN = "[hidden]"
SHORTEST_HIDDEN = 6  # hiding a shorter password would garble ordinary words, and so give it away

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


@cache
def _sensitive() -> re.Pattern[str]:
    """What other people's code may put in an error."""
    settings = sorted((each for each in environment.credentials() if len(each) >= SHORTEST_HIDDEN), key=len)
    patterns = [
        *map(re.escape, reversed(settings)),
        r"[0-9a-f]{64,}",  # players' tokens and secrets
        r"(?<=Bearer )\S+",
        r"(?<=DETAIL:  ).*",  # PostgreSQL quotes the row that it refuses
    ]
    return re.compile("|".join(patterns))


def _message(record: logging.LogRecord) -> str:
    message = record.getMessage()
    # Django's own lines end in the path, which may hold a code. The request's line has the route.
    if path := getattr(getattr(record, "request", None), "path", None):
        message = message.removesuffix(f": {path.encode('unicode_escape').decode()}")
    return _scrub(message)


def _scrub(text: str) -> str:
    return _sensitive().sub(HIDDEN, text).encode(errors="backslashreplace").decode()


@lru_cache(maxsize=1)
def _second(since_epoch: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(since_epoch))


class JsonLines(logging.Formatter):
    """A record's `facts` become fields. They are trusted to hold nothing secret."""

    def format(self, record: logging.LogRecord) -> str:
        facts: dict[str, Any] = getattr(record, "facts", {})
        line = {
            "time": f"{_second(int(record.created))}.{int(record.msecs):03}Z",
            "level": record.levelname,
            "logger": record.name,
            "message": record.msg if facts else _message(record),
            "request_id": request_id.get(),
            **facts,
        }
        if record.exc_info:
            line["exception"] = _scrub(self.formatException(record.exc_info))
        return orjson.dumps(line).decode()


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        words = [self.formatTime(record, "%H:%M:%S"), record.levelname, _message(record)]
        words += [f"{name}={value}" for name, value in getattr(record, "facts", {}).items() if value is not None]
        if current := request_id.get():
            words.append(f"request_id={current}")
        if record.exc_info:
            return " ".join(words) + "\n" + _scrub(self.formatException(record.exc_info))
        return " ".join(words)
