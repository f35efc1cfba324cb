"""The API reads and writes JSON whatever the headers say. It uses no cookies, so a forged form gains nothing."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

import orjson
from django.db.models import QuerySet
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.serializers import BaseSerializer

Json = dict[str, Any]

MAX_NESTING = 16


def to_json(data: object) -> bytes:
    return orjson.dumps(data, default=_lazy_text, option=orjson.OPT_UTC_Z | orjson.OPT_NON_STR_KEYS)


def _lazy_text(value: object) -> str:
    if isinstance(value, Promise):
        return str(value)
    raise TypeError


def _check_nesting(body: dict[str, Any]) -> None:
    level: list[Any] = [body]
    for _depth in range(MAX_NESTING):
        inside = (item for held in level for item in (held.values() if isinstance(held, dict) else held))
        if not (level := [item for item in inside if isinstance(item, dict | list)]):
            return
    raise ParseError(_("The body is nested more than %d levels deep.") % MAX_NESTING)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Json:
        try:
            body = orjson.loads(stream.read().removeprefix(b"\xef\xbb\xbf"))
        except orjson.JSONDecodeError as error:
            raise ParseError(_("The body is not JSON in UTF-8: %s.") % error) from None
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        _check_nesting(body)
        return body


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return b"" if data is None else to_json(data)


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def each_serialized(serializer: BaseSerializer[Any], rows: QuerySet[Any]) -> Iterator[Any]:
    """For a list of any length, which `stream_json` writes without ever holding it whole."""
    return map(serializer.to_representation, rows.iterator(chunk_size=500))


def stream_json(members: Iterable[tuple[str, Any]]) -> Iterator[bytes]:
    """An object's JSON in small pieces. A value that is an iterator becomes a list."""
    yield b"{"
    for number, (name, value) in enumerate(members):
        yield b"," * bool(number) + to_json(name) + b":"
        if isinstance(value, Iterator):
            yield b"["
            yield from (b"," * bool(index) + to_json(item) for index, item in enumerate(value))
            yield b"]"
        else:
            yield to_json(value)
    yield b"}"
