"""Log lines, as JSON for a collector or as text for a terminal. Loaded with the settings, before the apps."""

import logging
import os
import re
import time
from contextlib import suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

import orjson
from django.conf import settings

from .. import environment

STDERR = 2
HIDDEN = "[hidden]"
MIN_HIDDEN_LENGTH = 6  # hiding a shorter password would garble ordinary words, and so give it away

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


@cache
def _sensitive() -> re.Pattern[str]:
    """What other people's code may put in an error."""
    known = sorted((each for each in environment.credentials() if len(each) >= MIN_HIDDEN_LENGTH), key=len)
    patterns = [
        *map(re.escape, reversed(known)),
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


def _json(moment: float, level: str, logger: str, message: str, facts: dict[str, Any]) -> bytes:
    stamp = f"{_second(int(moment))}.{int(moment % 1 * 1000):03}Z"
    line = {"time": stamp, "level": level, "logger": logger, "message": message, "request_id": request_id.get()}
    return orjson.dumps(line | facts)


def log_facts(logger: logging.Logger, level: int, message: str, facts: dict[str, Any]) -> None:
    """For every request, so JSON goes straight out, past `logging`. The facts must hold nothing secret."""
    if settings.LOG_FORMAT == "json":
        with suppress(OSError):  # a full disk must not fail the request
            os.write(STDERR, _json(time.time(), logging.getLevelName(level), logger.name, message, facts) + b"\n")
    else:
        told = " ".join(f"{name}={value}" for name, value in facts.items() if value is not None)
        logger.log(level, "%s %s", message, told)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        facts = {"exception": _scrub(self.formatException(record.exc_info))} if record.exc_info else {}
        return _json(record.created, record.levelname, record.name, _message(record), facts).decode()


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname} {_message(record)}"
        if current := request_id.get():
            line += f" request_id={current}"
        return f"{line}\n{_scrub(self.formatException(record.exc_info))}" if record.exc_info else line
