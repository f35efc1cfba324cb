"""The note for players that a publish may carry. It has a text for each language, and any of them may be empty."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from .refusals import CatalogRefusal
from .text import tidy_lines

MAX_PLAYER_NOTE_LENGTH = 2000  # that of a message's text

PlayerNote = Mapping[str, str]
NO_NOTE: PlayerNote = {}


def read_player_note(values: Mapping[str, object]) -> dict[str, str]:
    """From a form's fields or a command's options."""
    return {language: tidy_lines(str(values.get(f"player_note_{language}", ""))) for language in ("en", "ru")}


def check_player_note(note: PlayerNote) -> None:
    if any(len(text) > MAX_PLAYER_NOTE_LENGTH for text in note.values()):
        too_long = _("The note for players is over the limit of %(limit)d characters.")
        raise CatalogRefusal(too_long % {"limit": MAX_PLAYER_NOTE_LENGTH})
