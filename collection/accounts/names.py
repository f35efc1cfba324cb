"""What a username may be, and when two are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from collection.core.spelling import fold_yo

MIN_NAME_LENGTH = 2
MAX_NAME_LENGTH = 40

# Unicode classes these as letters or marks, but they draw nothing: fillers, joiners and variation selectors.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Some scripts write their vowels as marks, but none needs more than three on a letter.
_KINDS = re.compile(r"(-*Lm{0,3})+-*")


def _kind(character: str) -> str:
    if character.isalnum():
        return "L"
    return "-" if character in "._-" else "m" if unicodedata.category(character) in ("Mn", "Mc") else "?"


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def caseless(name: str) -> str:
    """Equal for names that differ only in case or Unicode form. SQLite cannot fold Cyrillic itself."""
    return tidy_name(tidy_name(name).casefold())


def name_key(name: str) -> str:
    """Equal for names that are the same. To find a player by name, use `Player.objects.named`."""
    return fold_yo(caseless(name))


def validate_name(name: str) -> None:
    if not MIN_NAME_LENGTH <= len(name) <= MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name has from %(shortest)d to %(longest)d characters.")
            % {"shortest": MIN_NAME_LENGTH, "longest": MAX_NAME_LENGTH}
        )
    if _INVISIBLE.search(name) or not _KINDS.fullmatch("".join(map(_kind, name))):
        raise ValidationError(_("A name is made of letters and digits, and may also have . _ or - in it."))
