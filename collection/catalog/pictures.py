"""Turns an uploaded file into art. Only its pixels are kept, in sRGB.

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
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from .card import Card, Race
from .models import Art
from .refusals import CatalogRefusal
from .text import as_code
from .uploads import MAX_FILE_BYTES
from .wording import some_of

MAX_PIXELS = 25_000_000
MAX_SIDE_PIXELS = 20_000  # every row costs memory and time, however narrow it is
MAX_EDGE_PIXELS = 720  # as stored

# Pillow takes a PNG for damaged if its colour profile unpacks to more than this, which is 1 MB by default.
PngImagePlugin.MAX_TEXT_CHUNK = 2 * MAX_FILE_BYTES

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
    profile = image.info.get("icc_profile")
    image.draft(None, (MAX_EDGE_PIXELS, MAX_EDGE_PIXELS))
    image.load()
    turn = _turn_upright(image)
    grey = Image.getmodebase(image.mode) == "L"
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    # Each step at full size is another copy of the pixels, so none is taken without need.
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    image.thumbnail((MAX_EDGE_PIXELS, MAX_EDGE_PIXELS))
    if turn is not None:
        image = image.transpose(turn)
    if profile:
        # A profile that is damaged or does not fit the pixels is ignored, as a browser would ignore it.
        with suppress(ImageCms.PyCMSError, OSError, ValueError):
            image = _in_srgb(image, ImageCms.ImageCmsProfile(BytesIO(profile)), grey)
    encoded = BytesIO()
    image.convert(mode).save(encoded, "WEBP", quality=85, icc_profile=b"", exif=b"", xmp=b"")
    return encoded.getvalue()


def _in_srgb(image: Image.Image, profile: ImageCms.ImageCmsProfile, grey: bool) -> Image.Image:
    """WebP can hold no grey or CMYK profile, and many game engines ignore the rest, so the pixels are converted."""
    colours = image.convert("L") if grey and profile.profile.xcolor_space == "GRAY" else image
    converted = ImageCms.profileToProfile(colours, profile, ImageCms.createProfile("sRGB"), outputMode="RGB")
    assert converted
    if image.mode == "RGBA":
        converted.putalpha(image.getchannel("A"))
    return converted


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
        codes = [f"{card.code} ({Race(card.race).label}, {'/'.join(map(str, card.values))})" for card in found]
        raise CatalogRefusal(message % {"codes": some_of(codes)})
    return found[0]
