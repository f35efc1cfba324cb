"""Django's validator accepts some e-mail addresses that break a header or would reach another mailbox."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Control characters break a header, `=?` begins an encoded word, and quoting is lost if it is empty or escaped.
_UNSAFE_BEFORE_AT = re.compile(r'[^!-~]|=\?|\\|^""$')


def is_deliverable(address: str) -> bool:
    """Whether mail to a well-formed address would go to exactly that address."""
    user, _at, domain = address.rpartition("@")
    return not _UNSAFE_BEFORE_AT.search(user) and all(map(_survives_encoding, domain.lower().split(".")))


def _survives_encoding(label: str) -> bool:
    """IDNA, in which a domain is sent, replaces some characters: `ß` by `ss`, and a full-width `@` by a plain one."""
    try:
        return label.isascii() or label.encode("idna").decode("idna") == label
    except UnicodeError:
        return False


def validate_deliverable(address: str) -> None:
    if "@" in address and not is_deliverable(address):  # Django's validator reports a missing @
        raise ValidationError(_("This address has characters that mail cannot carry. Enter another."), code="invalid")
