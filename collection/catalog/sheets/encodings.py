"""A text file's bytes as text, whatever program saved it."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes
from django.utils.translation import gettext as _

from ..refusals import CatalogRefusal
from .workbooks import unreadable

# What Russian and Western spreadsheet programs write.
_CODE_PAGES = ["cp1251", "cp1252", "cp866", "koi8_r", "mac_cyrillic", "mac_roman"]
_WIDE_UNICODE = ["utf_16", "utf_16_be", "utf_16_le", "utf_32"]
# What neither Russian nor English has: other scripts, words of two alphabets, or a capital inside a word.
_GARBLED = re.compile(
    "[^\0-\x7f\xa0-\xffа-яёА-ЯЁ“”„‘’—–…№€™•]|[À-ÿ]{3}|[a-zA-Zа-яё][А-ЯЁ]|[a-zA-Z‘’”„—–…][а-яё]|[а-яёА-ЯЁ][a-zA-Z]"
)


def decode(content: bytes) -> tuple[str, str]:
    """The text, and its code page unless it is in Unicode."""
    if content.rstrip(b"\0").count(0) > 1 + len(content) / 1000:  # more than a stray one
        if best := from_bytes(content, cp_isolation=_WIDE_UNICODE).best():
            return str(best), ""
        raise unreadable()
    as_utf8 = content.decode("utf-8-sig", "replace")
    if "\ufffd" not in as_utf8:
        return as_utf8, ""
    # Codes and English names would decide the letter frequencies, so those are not used. On a few names several
    # code pages then look equally good to the library, which does not know that the text is Russian or English.
    # Nor may it drop a code page as messy, as it would the right one for names like «МехаВоин».
    matches = from_bytes(content, cp_isolation=_CODE_PAGES, language_threshold=1, threshold=math.inf)
    best = min(matches, key=_count_garbled, default=None)
    if best is None or _count_garbled(best) >= as_utf8.count("\ufffd"):
        message = _("The text is damaged near row %(row)d. Save the file again as XLSX, or as CSV in UTF-8.")
        raise CatalogRefusal(message % {"row": as_utf8.partition("\ufffd")[0].count("\n") + 1})
    return str(best), best.encoding


def _count_garbled(match: CharsetMatch) -> int:
    return sum(1 for _found in _GARBLED.finditer(str(match)))
