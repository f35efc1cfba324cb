"""How messages name cards."""

from collections.abc import Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .card import Card

MAX_LISTED = 5


def card_label(card: Card) -> str:
    """The name comes first, since an owner who imported cards without codes has never seen them."""
    return f"{card.name(get_language())} ({card.code})"


def some_of(names: Sequence[str], most: int = MAX_LISTED) -> str:
    """The first few names, and how many more there are."""
    listed = ", ".join(names[:most])
    if len(names) <= most:
        return listed
    return _("%(listed)s and %(count)d more") % {"listed": listed, "count": len(names) - most}
