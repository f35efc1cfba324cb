"""The names that would pass for the site's staff, or for one that the site gives out."""

import re

from collection.accounts.lookalikes import casings, skeleton

from .words import Spelling

RESERVED = (
    *("admin", "administrator", "administration", "moderator", "operator", "staff", "support", "system", "morigard"),
    *("админ", "администратор", "администрация", "модератор", "оператор", "поддержка", "техподдержка", "моригард"),
)
# The site gives out these, followed by a dash and hex digits.
PREFIXES = ("guest", "erased", "hidden")

# After `skeleton`, 0 is O and 1 is l.
_HEX = "[0-9a-fA-FOl]"
_GIVEN_OUT = re.compile(f"({'|'.join(PREFIXES)})[._-]{_HEX}{{6,}}")
_ID = re.compile(f"(-?{_HEX}){{32}}")  # commands and routes take a player's id in place of a name


def is_reserved(name: str) -> bool:
    """Also with a number or punctuation around it, as `_Admin2`, or made of several, as `MorigardSupport`."""
    if any(_GIVEN_OUT.fullmatch(shape) or _ID.fullmatch(shape) for shape in map(skeleton, casings(name))):
        return True
    return Spelling(name).is_made_of(RESERVED)
