"""A small export is answered whole. A large one is streamed, and a web process streams only a few at a time."""

import threading
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext_lazy as _

from collection.accounts.models import Player
from collection.core.refusals import Refusal, Unavailable

from .export import export_player

SMALL_CHUNKS = 4  # an export of up to this many chunks, about 1 MB, is answered whole
MAX_STREAMED = 2  # fewer than the pool has threads, so that one is always left for small exports
HEADERS = {"Content-Type": "application/json", "Content-Disposition": 'attachment; filename="morigard-export.json"'}

_lock = threading.Lock()
_streaming_for: set[UUID] = set()


class ExportUnderWay(Refusal):
    status_code = 429
    default_code = "rate_limited"
    default_detail = _("Your export is already being downloaded. Wait for it to finish.")
    wait = 30


class TooManyExports(Unavailable):
    wait = 30


def export_response(player: Player) -> HttpResponseBase:
    if player.pk in _streaming_for:
        raise ExportUnderWay
    with closing(export_player(player)) as chunks:
        if len(start := list(islice(chunks, SMALL_CHUNKS + 1))) <= SMALL_CHUNKS:
            return HttpResponse(b"".join(start), headers=HEADERS)
    stream = _stream(player)
    next(stream)  # takes a place or refuses; closing the response gives the place back
    return StreamingHttpResponse(stream, headers=HEADERS)


def _stream(player: Player) -> Generator[bytes, None, None]:
    with _lock:
        if player.pk in _streaming_for:
            raise ExportUnderWay
        if len(_streaming_for) >= MAX_STREAMED:
            raise TooManyExports
        _streaming_for.add(player.pk)
    try:
        yield b""
        yield from export_player(player)
    finally:
        _streaming_for.discard(player.pk)
