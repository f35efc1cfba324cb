"""What the admin and the command line call. Each function starts one child, and must be called outside a transaction.

The readers are named and not imported, so that the caller's process loads neither Pillow nor calamine for them.
"""

from collections.abc import Sequence
from typing import IO, cast

from django.utils.translation import gettext as _

from ..card import Card
from ..draft import Draft
from ..models import Art
from ..refusals import CatalogRefusal
from ..sheets.preview import ImportPreview
from . import MAX_FILE_BYTES
from .process import Limits, OutOfMemory, run_reader

SHEET_LIMITS = Limits(megabytes=256, seconds=30, file_bytes=MAX_FILE_BYTES)
# Pillow holds four copies of a WebP's pixels, which is 400 MB at 25 megapixels.
PICTURE_LIMITS = Limits(megabytes=640, seconds=10, file_bytes=MAX_FILE_BYTES)
SECONDS_PER_FURTHER_PICTURE = 3


def read_uploaded_sheet(file: IO[bytes], draft: Draft, *, replace: bool, how_to_replace: str) -> ImportPreview:
    job = "collection.catalog.sheets.reading:read_sheet"
    try:
        preview = run_reader(job, [file], SHEET_LIMITS, draft=draft, replace=replace, how_to_replace=how_to_replace)
    except OutOfMemory as refusal:
        advice = _("One stray cell far from the table is enough for that. Copy the cards into a new workbook.")
        raise CatalogRefusal(f"{refusal} {advice}") from None
    return cast(ImportPreview, preview)


def read_uploaded_picture(file: IO[bytes]) -> Art:
    return cast(Art, run_reader("collection.catalog.pictures:read_picture", [file], PICTURE_LIMITS))


def read_uploaded_pictures(files: Sequence[IO[bytes]], cards: Sequence[Card]) -> dict[str, Art]:
    limits = PICTURE_LIMITS._replace(seconds=PICTURE_LIMITS.seconds + SECONDS_PER_FURTHER_PICTURE * (len(files) - 1))
    return cast(dict[str, Art], run_reader("collection.catalog.pictures:read_pictures", files, limits, cards=cards))
