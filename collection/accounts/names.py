"""What a username may be, and when two are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST_NAME = 2
LONGEST_NAME = 40

# Unicode classes the Hangul fillers as letters, but they draw nothing.
_NAME = re.compile(r"(?!.*[\u115f\u1160])[\w.-]*[^\W_][\w.-]*")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip()


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form. SQLite cannot fold Cyrillic itself."""
    return tidy_name(tidy_name(name).casefold())


def validate_name(name: str) -> None:
    if not SHORTEST_NAME <= len(name) <= LONGEST_NAME:
        raise ValidationError(
            _("A name has from %(shortest)d to %(longest)d characters.")
            % {"shortest": SHORTEST_NAME, "longest": LONGEST_NAME}
        )
    if not _NAME.fullmatch(name):
        raise ValidationError(_("A name is made of letters and digits, and may also have . _ or - in it."))
