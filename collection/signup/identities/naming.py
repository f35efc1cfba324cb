"""Picks a name for a player who signs in with a new identity. It does not count as a change of name."""

import re
import secrets
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db import transaction

from collection.accounts.models import Player
from collection.accounts.names import MAX_NAME_LENGTH, tidy_name, validate_name
from collection.core.refusals import Unavailable
from collection.usernames.actions import taking_name
from collection.usernames.availability import NameTaken

MAX_STEM_LENGTH = MAX_NAME_LENGTH - len("-0000")


def save_with_free_name(player: Player, wanted: str) -> None:
    """Call this in a transaction. Locks the name."""
    for name in _candidates(wanted):
        try:
            with transaction.atomic(), taking_name(name):
                player.username = name
                player.save()
                return
        except NameTaken:
            continue
    raise Unavailable


def _candidates(wanted: str) -> Iterator[str]:
    """The wanted name, then that name with a number, then `player-` with a number."""
    if stem := _as_valid_name(wanted):
        yield stem
        yield from (f"{stem}-{secrets.randbelow(10**4):04}" for _ in range(3))
    yield from (f"player-{secrets.randbelow(10**8):08}" for _ in range(10))


def _as_valid_name(wanted: str) -> str:
    """Its words joined, if need be without emoji and the like. Empty for an e-mail address, which is private."""
    wanted = tidy_name(wanted[: 4 * MAX_NAME_LENGTH])
    if "@" in wanted:
        return ""
    for words in (wanted.split(), re.findall(r"[\w.-]+", wanted)):
        name = tidy_name("_".join(words)[:MAX_STEM_LENGTH])
        try:
            validate_name(name)
        except ValidationError:
            continue
        return name
    return ""
