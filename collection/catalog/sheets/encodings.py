"""A text file's bytes as text, whatever program saved it."""

import codecs
import re
from collections import Counter

from django.utils.translation import gettext as _

from ..refusals import CatalogRefusal

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# What Russian and Western spreadsheet programs write, the likeliest first, each with a head start.
# Capitals in Windows-1251 are small letters in KOI8, so in a short file the rare pages have to win clearly.
_CODE_PAGES = {"cp1251": 3, "cp1252": 3, "mac_cyrillic": 1, "cp866": 1, "koi8_r": 0, "mac_roman": 1}
_NOT_RUSSIAN = re.compile("^[ъыь]|[аеёиоуыэюяйъь][ъыь]|[^аеёиоуыэюя]й|ъ(?![еёюя])|[жчшщ][ыэюя]")
# Latin, Russian and punctuation. A code page's letters may happen to be sound UTF-8 too, but of other scripts.
_EXPECTED = re.compile("[\xa0-\u017f\u0400-\u045f\u2000-\u21ff]")
_SAMPLE = 64 * 1024


def decode(content: bytes) -> str:
    text = content.decode(_encoding_of(content), "replace").rstrip("\0\x1a")
    if text.count("\0") > 1 + len(text) / 1000:  # more than a stray one
        raise CatalogRefusal(_("This is not a spreadsheet that can be read. Save it as XLSX or CSV."))
    if (damage := text.find("\ufffd")) >= 0:
        message = _("The text is damaged near row %(row)d. Save the file again as XLSX, or as CSV in UTF-8.")
        raise CatalogRefusal(message % {"row": text.count("\n", 0, damage) + 1})
    return text.replace("\0", "")


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    sample = content[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 20 and min(even, odd) < max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    as_utf8 = content.decode(errors="replace")
    # Mostly sound UTF-8 is UTF-8 that was damaged; a code page would turn all of it into nonsense.
    if len(_EXPECTED.findall(as_utf8)) >= as_utf8.count("\ufffd"):
        return "utf-8"
    return max(_CODE_PAGES, key=lambda page: _likeness(sample.decode(page, "replace")) + _CODE_PAGES[page])


def _likeness(text: str) -> int:
    """How much the part outside ASCII looks like Russian, or like accents in Latin words."""
    score = 2 * len(re.findall(r"\w’\w| [—–] |«\w[^«»\n]*»|“\w[^“”\n]*”", text))
    score -= 3 * len(re.findall(r"[^\x00-\x7f\w\s«»“”„‘’—–…№]", text))
    for word, count in Counter(re.findall(r"[^\W\d_]+", text)).items():
        if word.isascii():
            continue
        if not (word.islower() or word.istitle() or word.isupper()):
            score -= count * len(word)
        elif re.fullmatch("[а-яё]+", word.lower()):
            common, odd = re.findall("[оеаинтсрвл]", word.lower()), _NOT_RUSSIAN.findall(word.lower())
            score += count * (1 + len(common) - 3 * len(odd))
        elif re.search("[a-zA-Z]", word) and re.fullmatch("[a-zA-ZÀ-ž]+", word):
            score += count
        else:
            score -= count * len(word)
    return score
