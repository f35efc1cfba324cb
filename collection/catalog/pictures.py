"""Turns an uploaded file into art. Only its pixels and their colours are kept.

This runs in the child process of `uploads`.
"""

import hashlib
import struct
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import PurePath
from typing import IO

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms

from .card import Card
from .models import Art
from .refusals import CatalogRefusal
from .text import as_code
from .uploads import MAX_FILE_BYTES

MAX_PIXELS = 25_000_000
MAX_SIDE_PIXELS = 20_000  # every row costs memory and time, however narrow it is
MAX_EDGE_PIXELS = 720  # as stored
MAX_PROFILE_BYTES = 64 * 1024  # as stored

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


def read_picture(upload: IO[bytes]) -> Art:
    """The art, not yet saved."""
    original = upload.read(MAX_FILE_BYTES + 1)
    if len(original) > MAX_FILE_BYTES:
        raise CatalogRefusal(_("The picture is over the limit of 5 MB."))
    try:
        _check_size(*_webp_size(original))
        with Image.open(BytesIO(original), formats=["PNG", "JPEG", "WEBP"]) as image:
            _check_size(*image.size)
            content = _as_webp(image)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, SyntaxError, ValueError):
        raise CatalogRefusal(_("This is not a PNG, JPEG or WebP picture, or it is damaged.")) from None
    return Art(digest=hashlib.sha256(content).hexdigest(), content=content)


def _too_many_pixels() -> CatalogRefusal:
    return CatalogRefusal(_("The picture is over the limit of 25 megapixels."))


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise _too_many_pixels()
    if max(width, height) > MAX_SIDE_PIXELS:
        raise CatalogRefusal(_("The picture is over the limit of 20,000 pixels a side."))


def _webp_size(content: bytes) -> tuple[int, int]:
    """The size in a WebP's header, or zeros. Pillow reserves memory for all its pixels before it tells the size."""

    def bits(start: int, skip: int, count: int) -> int:
        return (int.from_bytes(content[start : start + 6], "little") >> skip) % (1 << count)

    match content[8:16]:
        case b"WEBPVP8 ":
            return bits(26, 0, 14), bits(26, 16, 14)
        case b"WEBPVP8L":
            return bits(21, 0, 14) + 1, bits(21, 14, 14) + 1
        case b"WEBPVP8X":
            return bits(24, 0, 24) + 1, bits(24, 24, 24) + 1
    return 0, 0


def _as_webp(image: Image.Image) -> bytes:
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    image.draft(None, (MAX_EDGE_PIXELS, MAX_EDGE_PIXELS))
    image.load()
    turn = _turn_upright(image)
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    # Each step at full size is another copy of the pixels, so none is taken without need.
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
        image = image.convert(mode)
    image.thumbnail((MAX_EDGE_PIXELS, MAX_EDGE_PIXELS))
    if turn is not None:
        image = image.transpose(turn)
    if profile and len(profile) > MAX_PROFILE_BYTES:
        with suppress(ImageCms.PyCMSError):  # a browser would ignore a damaged profile too
            image = ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB")) or image
        profile = None
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85, icc_profile=profile, exif=b"", xmp=b"")
    return encoded.getvalue()


def _turn_upright(image: Image.Image) -> Image.Transpose | None:
    """Pillow's own `exif_transpose` also rewrites the metadata, and fails on a single tag of the wrong type."""
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, struct.error):  # damaged metadata, on pixels that are sound
        return None


def read_pictures(*uploads: IO[bytes], cards: Sequence[Card]) -> dict[str, Art]:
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
