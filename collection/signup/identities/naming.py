"""The name of a player who was not asked for one."""

import secrets
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from collection.accounts.models import Player
from collection.accounts.names import MAX_NAME_LENGTH, tidy_name, validate_name
from collection.core.refusals import Unavailable

_SUFFIX_DIGITS = 4


def save_with_free_name(player: Player, wanted: str) -> None:
    """Call this in a transaction. The unique name key settles a race for a name."""
    for name in _candidates(wanted):
        if not _is_available(name):
            continue
        player.username = name
        try:
            with transaction.atomic():
                return player.save()
        except IntegrityError:
            continue
    raise Unavailable


def _candidates(wanted: str) -> Iterator[str]:
    """The wanted name, then that name with a number, then names that owe nothing to it."""
    words = [word for word in tidy_name(wanted).split() if any(map(str.isalnum, word))]
    name = "_".join(words)[: MAX_NAME_LENGTH - _SUFFIX_DIGITS - 1]
    if name and "@" not in name:
        yield name
        yield from (f"{name}-{secrets.randbelow(10**_SUFFIX_DIGITS):0{_SUFFIX_DIGITS}}" for _ in range(3))
    yield from (f"player-{secrets.randbelow(10**8):08}" for _ in range(10))


def _is_available(name: str) -> bool:
    try:
        validate_name(name)
    except ValidationError:
        return False
    return not Player.objects.named(name).exists()
