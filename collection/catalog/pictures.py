"""Turns an uploaded file into art. Only its pixels and their colours are kept."""

import hashlib
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import PurePath

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from .card import Card
from .models import Art
from .refusals import CatalogRefusal
from .words import as_code

MOST_BYTES = 5 * 1024 * 1024
MOST_PIXELS = 25_000_000
LONGEST_EDGE = 720


def read_picture(upload: "UploadedFile[bytes]") -> Art:
    """The art, not yet saved."""
    if (upload.size or 0) > MOST_BYTES:
        raise CatalogRefusal(_("The picture is over the limit of 5 MB."))
    too_many_pixels = CatalogRefusal(_("The picture is over the limit of 25 megapixels."))
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_many_pixels
            content = _as_webp(image)
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        raise CatalogRefusal(_("This is not a PNG, JPEG or WebP picture, or it is damaged.")) from None
    return Art(digest=hashlib.sha256(content).hexdigest(), content=content)


def _as_webp(image: Image.Image) -> bytes:
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image.draft(None, (LONGEST_EDGE, LONGEST_EDGE))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_EDGE, LONGEST_EDGE))
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85, icc_profile=profile, exif=b"", xmp=b"")
    return encoded.getvalue()


def read_pictures(uploads: Iterable["UploadedFile[bytes]"], cards: Sequence[Card]) -> dict[str, Art]:
    """The art by code, from files that are named for their cards. Refuses with every file's problem."""
    codes = {card.code for card in cards}
    pictures: dict[str, Art] = {}
    problems = []
    for upload in uploads:
        code = as_code(PurePath(upload.name or "").stem)
        try:
            if code not in codes:
                raise CatalogRefusal(_("No card has the code “%(code)s”.") % {"code": code})
            if code in pictures:
                raise CatalogRefusal(_("Another of the files is for the same card."))
            pictures[code] = read_picture(upload)
        except CatalogRefusal as refusal:
            problems.append(f"{upload.name}: {refusal}")
    if problems:
        raise CatalogRefusal(*problems)
    return pictures
