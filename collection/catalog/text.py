"""Text as people type it, brought to one form."""

import re
import unicodedata

from .card import MAX_CODE_LENGTH

CODE = re.compile(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_CODE_LENGTH - 1}}}")

# Terminal colours, controls, the soft hyphen, zero-width and direction marks, and what XML cannot hold.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffd-\uffff]"
)
_IN_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфыэ", "abvgdeziyklmnoprstufye", strict=True))
    | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya", "ъ": "", "ь": ""}
)


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that cannot be seen."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def tidy_lines(text: str) -> str:
    """The same for each line of a longer text."""
    return "\n".join(map(tidy, text.splitlines())).strip()


def fold(text: str) -> str:
    """Equal for texts that a reader takes for the same."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace("ё", "е").replace("’", "'")


def as_code(typed: str) -> str:
    return fold(typed).replace(" ", "_")


def code_for(name: str, taken: set[str]) -> str:
    """A new code that spells the name in Latin letters."""
    latin = unicodedata.normalize("NFKD", fold(name).translate(_IN_LATIN)).encode("ascii", "ignore").decode()
    stem = "_".join(re.findall("[a-z0-9]+", latin))[: MAX_CODE_LENGTH - 5] or "card"
    code, number = stem, 1
    while code in taken:
        number += 1
        code = f"{stem}_{number}"
    return code
