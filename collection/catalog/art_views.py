"""Serves uploaded art as it is stored, and any art as a square PNG, for clients that can draw neither SVG nor WebP."""

import subprocess
import sys
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_safe
from PIL import Image, ImageOps

from .art import SHIPPED_SVGS
from .models import Art

PNG_SIZES = ("128", "256", "512")
DEFAULT_PNG_SIZE = "256"
MAX_DRAWING_SECONDS = 15

# The URL of uploaded art has the content's digest. A shipped picture may change with an upgrade.
_FOR_EVER = "public, max-age=31536000, immutable"
_FOR_A_DAY = "public, max-age=86400"


@require_safe
def serve_art(request: HttpRequest, digest: str) -> HttpResponse:
    return HttpResponse(_stored(digest), content_type="image/webp", headers={"Cache-Control": _FOR_EVER})


@require_safe
@conditional_page
def serve_png(request: HttpRequest, name: str = "", digest: str = "") -> HttpResponse:
    if (size := request.GET.get("size", DEFAULT_PNG_SIZE)) not in PNG_SIZES:
        complaint = _("The size must be one of: %s.") % ", ".join(PNG_SIZES)
        return HttpResponseBadRequest(complaint, content_type="text/plain; charset=utf-8")
    content = _convert_upload(digest, int(size)) if digest else _draw_shipped(name, int(size))
    caching = _FOR_EVER if digest else _FOR_A_DAY
    return HttpResponse(content, content_type="image/png", headers={"Cache-Control": caching})


def _stored(digest: str) -> bytes:
    return bytes(get_object_or_404(Art, pk=digest).content)


@lru_cache(maxsize=64)  # a photograph at 512 pixels takes half a megabyte
def _convert_upload(digest: str, size: int) -> bytes:
    """The middle of the picture, as a card shows it."""
    encoded = BytesIO()
    with Image.open(BytesIO(_stored(digest)), formats=["WEBP"]) as picture:
        ImageOps.fit(picture, (size, size), Image.Resampling.LANCZOS).save(encoded, "PNG")
    return encoded.getvalue()


@cache  # all of them, in every size, take 9 MB
def _draw_shipped(name: str, size: int) -> bytes:
    if name not in SHIPPED_SVGS:
        raise Http404
    script, svg = Path(__file__).with_name("draw_svg.py"), finders.find(SHIPPED_SVGS[name])
    command = [sys.executable, "-P", str(script), str(svg), str(size)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=MAX_DRAWING_SECONDS).stdout
