"""gzip for the API's answers and for static files.

Pages are left alone, and so is an answer with a token: the length of a compressed answer can give a secret away.
"""

import gzip
import re
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

MIN_BYTES = 1000  # anything shorter fits in one packet as it is
TOKEN_FIELDS = {"token", "data_token", "confirmation"}

_TEXT_TYPES = re.compile(r"text/|application/(json|javascript)|image/svg\+xml")
_DECLINED = re.compile(r"\bgzip\s*;\s*q=0(\.0*)?\s*(,|$)")


class CompressionMiddleware(GZipMiddleware):
    # Django pads what it compresses, against attacks that need a browser to send its cookies. The API takes none.
    max_random_bytes = 0

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        length = response.get("Content-Length")
        if (length and int(length) <= MIN_BYTES) or not _may_compress(request, response):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if not _accepts_gzip(request):
            return response
        if isinstance(response, FileResponse):
            _compress_file(response)
            return response
        return super().process_response(request, response)


def _may_compress(request: HttpRequest, response: HttpResponseBase) -> bool:
    media_type = response.get("Content-Type", "")
    if request.path_info.startswith(settings.STATIC_URL):
        return response.status_code == 200 and bool(_TEXT_TYPES.match(media_type))
    data = getattr(response, "data", None)
    holds_token = isinstance(data, dict) and not TOKEN_FIELDS.isdisjoint(data)
    return request.path_info.startswith("/api/") and "json" in media_type and not holds_token


def _accepts_gzip(request: HttpRequest) -> bool:
    accepted = request.META.get("HTTP_ACCEPT_ENCODING", "")
    return "gzip" in accepted and not _DECLINED.search(accepted)


def _compress_file(response: Any) -> None:
    """Django's middleware would compress the file for each request, and change the ETag that WhiteNoise compares."""
    if response.file_to_stream:  # the answer to HEAD has none
        content = _compressed(response.file_to_stream.name, response["ETag"])
        response.streaming_content = BytesIO(content)
        response["Content-Length"], response["Content-Encoding"] = len(content), "gzip"


@lru_cache(maxsize=1024)
def _compressed(path: str, etag: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), compresslevel=6, mtime=0)
