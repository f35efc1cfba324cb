"""Turns an uploaded file into art. Only its pixels and their colours are kept."""

import hashlib
import struct
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import PurePath

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from PIL import ExifTags, Image

from .card import Card
from .models import Art
from .refusals import CatalogRefusal
from .text import as_code

MAX_BYTES = 5 * 1024 * 1024
MAX_PIXELS = 25_000_000
MAX_EDGE_PIXELS = 720

# By EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def read_picture(upload: "UploadedFile[bytes]") -> Art:
    """The art, not yet saved."""
    if (upload.size or 0) > MAX_BYTES:
        raise CatalogRefusal(_("The picture is over the limit of 5 MB."))
    too_many_pixels = CatalogRefusal(_("The picture is over the limit of 25 megapixels."))
    try:
        with Image.open(upload, formats=["PNG", "JPEG", "WEBP"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_many_pixels
            content = _as_webp(image)
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        raise CatalogRefusal(_("This is not a PNG, JPEG or WebP picture, or it is damaged.")) from None
    return Art(digest=hashlib.sha256(content).hexdigest(), content=content)


def _as_webp(image: Image.Image) -> bytes:
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image.draft(None, (MAX_EDGE_PIXELS, MAX_EDGE_PIXELS))
    image = _upright(image)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((MAX_EDGE_PIXELS, MAX_EDGE_PIXELS))
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85, icc_profile=profile, exif=b"", xmp=b"")
    return encoded.getvalue()


def _upright(image: Image.Image) -> Image.Image:
    """Pillow's own `exif_transpose` also rewrites the metadata, and fails on a single tag of the wrong type."""
    image.load()
    try:
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, struct.error):  # damaged metadata, on pixels that are sound
        return image
    return image if turn is None else image.transpose(turn)


def read_pictures(uploads: Iterable["UploadedFile[bytes]"], cards: Sequence[Card]) -> dict[str, Art]:
    """The art by code, from files that are named for their cards. Refuses with every file's problem."""
    pictures: dict[str, Art] = {}
    problems = []
    for upload in uploads:
        try:
            code = _card_named(PurePath(upload.name or "").stem, cards).code
            if code in pictures:
                raise CatalogRefusal(_("Another of the files is for the same card."))
            pictures[code] = read_picture(upload)
        except CatalogRefusal as refusal:
            problems.append(f"{upload.name}: {refusal}")
    if problems:
        raise CatalogRefusal(*problems)
    return pictures


def _card_named(stem: str, cards: Sequence[Card]) -> Card:
    """Find a card by code, or else by name, since an owner who imported cards without codes has never seen them."""
    key = as_code(stem)
    found = [card for card in cards if card.code == key]
    found = found or [card for card in cards if key and key in (as_code(card.name_ru), as_code(card.name_en))]
    if not found:
        raise CatalogRefusal(_("No card has the code or the name “%(name)s”.") % {"name": stem})
    if len(found) > 1:
        message = _("Several cards have this name. Name the file for a code: %(codes)s.")
        raise CatalogRefusal(message % {"codes": ", ".join(card.code for card in found)})
    return found[0]
